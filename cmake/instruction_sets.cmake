# The instruction sets that kernels are built for, and the flags that each needs.
include_guard(GLOBAL)

set(INGOT_ARCHS "" CACHE STRING "The instruction sets of kernels with no ARCHS; by default this machine's best")

function(_ingot_default_archs result)
  if(INGOT_ARCHS)
    set(${result} ${INGOT_ARCHS} PARENT_SCOPE)
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    set(${result} neon PARENT_SCOPE)
  elseif(CMAKE_CROSSCOMPILING)
    set(${result} avx512 avx2 sse2 PARENT_SCOPE)
  else()
    execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -march=native -dM -E -x c++ /dev/null
                    OUTPUT_VARIABLE macros COMMAND_ERROR_IS_FATAL ANY)
    if(macros MATCHES "__AVX512DQ__" AND macros MATCHES "__AVX512VL__")
      set(${result} avx512 PARENT_SCOPE)
    elseif(macros MATCHES "__AVX2__" AND macros MATCHES "__FMA__")
      set(${result} avx2 PARENT_SCOPE)
    else()
      set(${result} sse2 PARENT_SCOPE)
    endif()
  endif()
endfunction()

# These come after the user's flags and override them. The tiles are already vectorised and unrolled, and
# link-time optimisation would mix one instruction set's code into another's.
function(_ingot_kernel_flags arch result)
  set(avx512 -march=x86-64 -mavx2 -mfma -mavx512f -mavx512cd -mavx512dq -mavx512vl)
  set(avx2 -march=x86-64 -mavx2 -mfma)
  set(sse2 -march=x86-64)
  set(neon "")
  if(NOT arch MATCHES "^(avx512|avx2|sse2|neon)$")
    message(FATAL_ERROR "Ingot has no instruction set '${arch}': choose from avx512, avx2, sse2 and neon")
  endif()
  set(${result} ${${arch}} -w -O2 -DNDEBUG -g0 -fno-fast-math -ffp-contract=fast -fno-lto -fno-exceptions
      -fno-unroll-loops -fno-tree-vectorize -fno-tree-slp-vectorize PARENT_SCOPE)
endfunction()
