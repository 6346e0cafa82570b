# A user's project. It finds an installed anyview, or builds the checkout named by ANYVIEW_SOURCE.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(ANYVIEW_SOURCE)
  add_subdirectory(${ANYVIEW_SOURCE} anyview EXCLUDE_FROM_ALL)
else()
  find_package(anyview 0.1 REQUIRED)
endif()

foreach(program answers events)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE anyview::anyview)
endforeach()

# The program in the manual is built as it stands there.
file(READ ${CMAKE_CURRENT_SOURCE_DIR}/../../docs/cpp.md page)
string(REGEX MATCH "```cpp app/watch.cpp\n([^`]*)```" block "${page}")
file(CONFIGURE OUTPUT watch.cpp CONTENT "${CMAKE_MATCH_1}" @ONLY)
add_executable(watch ${CMAKE_CURRENT_BINARY_DIR}/watch.cpp)
target_link_libraries(watch PRIVATE anyview::anyview)
