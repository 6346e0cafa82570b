# Fails if a kernel object holds code that the baseline path could be linked to, or would run at
# start-up. A machine with AVX would never notice either.
execute_process(COMMAND ${NM} --demangle --defined-only ${OBJECTS} OUTPUT_VARIABLE symbols
                COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " (W|t _GLOBAL__sub_I)[^\n]*" shared "${symbols}")
list(FILTER shared EXCLUDE REGEX "anyview_eigen_${ISA}|__clang_call_terminate")
if(shared)
  message(FATAL_ERROR "Compiled for ${ISA} but shared: ${shared}")
endif()
