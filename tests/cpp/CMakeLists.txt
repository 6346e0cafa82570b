file(GLOB tests CONFIGURE_DEPENDS *.cpp)
add_executable(anyview_tests ${tests})
anyview_configure(anyview_tests)
target_include_directories(anyview_tests SYSTEM PRIVATE ${anyview_SOURCE_DIR}/cpp/third_party/doctest)
target_link_libraries(anyview_tests PRIVATE anyview)
target_compile_definitions(anyview_tests PRIVATE MODELS="${anyview_SOURCE_DIR}/tests/models")
add_test(NAME anyview_tests COMMAND anyview_tests)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_compile_definitions(anyview_tests PRIVATE ANYVIEW_SANITIZED)
endif()

if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  foreach(fuzzer fuzz_model fuzz_weights)
    add_executable(${fuzzer} ../fuzz/${fuzzer}.cpp)
    anyview_configure(${fuzzer})
    target_link_libraries(${fuzzer} PRIVATE anyview -fsanitize=fuzzer)
  endforeach()
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  foreach(isa avx2 avx512)
    if(TARGET anyview_${isa})
      add_test(NAME ${isa}_shares_no_code
               COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DISA=${isa}
                       "-DOBJECTS=$<TARGET_OBJECTS:anyview_${isa}>"
                       -P ${CMAKE_CURRENT_SOURCE_DIR}/shared_symbols.cmake)
    endif()
  endforeach()
endif()
