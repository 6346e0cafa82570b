# Compiles every kernel once per instruction set, into the one library.

include(CheckCXXSourceCompiles)
check_cxx_source_compiles("
  #if !defined(__x86_64__) && !defined(_M_X64)
  #error
  #endif
  int main() {}" ANYVIEW_X86)

function(anyview_add_kernels isa)
  set(target anyview_${isa})
  add_library(${target} OBJECT ${kernels})
  anyview_configure(${target})
  target_include_directories(${target} SYSTEM PRIVATE cpp/third_party/eigen)
  # Eigen's inline functions get a namespace per set. Otherwise the linker would keep one copy of
  # each, and the baseline path could end up calling AVX code.
  target_compile_definitions(${target} PRIVATE ANYVIEW_KERNEL_ISA=${isa} Eigen=anyview_eigen_${isa}
                                               EIGEN_NO_DEBUG EIGEN_NO_IO)
  # Optimised in every build type, so that no shared std:: function is left out of line.
  target_compile_options(${target} PRIVATE ${ARGN} $<$<NOT:$<BOOL:${MSVC}>>:-O3>)
  set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
  target_sources(anyview PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

anyview_add_kernels(baseline)
if(ANYVIEW_X86 AND MSVC)
  anyview_add_kernels(avx2 /arch:AVX2)
  anyview_add_kernels(avx512 /arch:AVX512)
elseif(ANYVIEW_X86)
  anyview_add_kernels(avx2 -mavx2 -mfma)
  # GCC 12 warns about its own AVX-512 intrinsics.
  anyview_add_kernels(avx512 -mavx2 -mfma -mavx512f -mavx512dq -mavx512vl -mavx512bw
                      $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized> -Wno-uninitialized)
endif()
