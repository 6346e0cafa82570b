cmake_minimum_required(VERSION 3.21...4.1)
project(anyview VERSION 0.5.0 LANGUAGES CXX)

option(ANYVIEW_PYTHON "Build the Python extension" OFF)
option(ANYVIEW_TESTS "Build the C++ tests and benchmarks" OFF)
option(ANYVIEW_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(CheckCXXSourceCompiles)
check_cxx_source_compiles("
  #if !defined(__x86_64__) && !defined(_M_X64)
  #error
  #endif
  int main() {}" ANYVIEW_X86)
if(ANYVIEW_X86)
  set(ANYVIEW_WIDEST_ISA avx512 CACHE STRING "Build kernels up to baseline, avx2 or avx512")
else()
  set(ANYVIEW_WIDEST_ISA baseline)
endif()

function(anyview_configure target)
  target_compile_definitions(${target} PRIVATE ANYVIEW_WIDEST_ISA=${ANYVIEW_WIDEST_ISA})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${anyview_SOURCE_DIR}/cpp/include
                                               ${anyview_SOURCE_DIR}/cpp/src)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_EXTENSIONS OFF
                                             CXX_SCAN_FOR_MODULES OFF CXX_VISIBILITY_PRESET hidden)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -fno-math-errno
                                             $<$<BOOL:${ANYVIEW_WERROR}>:-Werror>)
  endif()
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cpp/src/*.cpp)
file(GLOB kernels CONFIGURE_DEPENDS cpp/src/kernels/*.cpp)
list(REMOVE_ITEM sources ${kernels})

find_package(Threads REQUIRED)
add_library(anyview STATIC ${sources})
add_library(anyview::anyview ALIAS anyview)
anyview_configure(anyview)
target_include_directories(anyview INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cpp/include>
                                             $<INSTALL_INTERFACE:include>)
target_link_libraries(anyview PUBLIC Threads::Threads)
if(NOT MSVC)
  # A parent project that names no build type would otherwise get an unoptimised library.
  target_compile_options(anyview PRIVATE $<$<CONFIG:>:-O3>)
endif()

include(cpp/cmake/fingerprint.cmake)
include(cpp/cmake/kernels.cmake)
include(cpp/cmake/install.cmake)

if(ANYVIEW_PYTHON)
  find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
  find_package(pybind11 CONFIG REQUIRED)
  file(GLOB bindings CONFIGURE_DEPENDS cpp/bindings/*.cpp)
  pybind11_add_module(native NO_EXTRAS ${bindings})
  anyview_configure(native)
  target_link_libraries(native PRIVATE anyview)
  # pybind11's headers take most of a binding's compile time, so bindings are compiled in groups.
  set_target_properties(native PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 5)
  install(TARGETS native DESTINATION anyview/_core COMPONENT python)
endif()

if(ANYVIEW_TESTS)
  enable_testing()
  add_subdirectory(tests/cpp)
  if(NOT MSVC)
    add_subdirectory(benchmarks)
  endif()
endif()
