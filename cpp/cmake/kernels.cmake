# Compiles every kernel once per instruction set, into the one library.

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
  # With Eigen inlined, these checks make the build eight times as long. Addresses are still checked.
  set(lighter -O1 -fno-sanitize=null,alignment,object-size,vptr,pointer-overflow
              -fno-sanitize-address-use-after-scope)
  target_compile_options(${target} PRIVATE "$<$<CONFIG:Sanitized>:${lighter}>")
  set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
  target_sources(anyview PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

if(MSVC)
  set(avx2_flags /arch:AVX2)
  set(avx512_flags /arch:AVX512)
else()
  set(avx2_flags -mavx2 -mfma -mf16c)
  # GCC 12 warns about its own AVX-512 intrinsics.
  set(avx512_flags ${avx2_flags} -mavx512f -mavx512dq -mavx512vl -mavx512bw -Wno-uninitialized
                   $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endif()

foreach(isa baseline avx2 avx512)
  anyview_add_kernels(${isa} ${${isa}_flags})
  if(isa STREQUAL ANYVIEW_WIDEST_ISA)
    break()
  endif()
endforeach()
