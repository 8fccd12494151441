# The instruction sets that kernels are built for, and the flags that each needs.
include_guard(GLOBAL)

set(INGOT_ARCHS "" CACHE STRING "The instruction sets of kernels with no ARCHS; by default this machine's best")

# Checks the list in the variable `archs`, or gives it the default if it is empty.
function(_ingot_choose_archs archs)
  set(chosen ${${archs}})
  if(chosen)
    list(REMOVE_DUPLICATES chosen)
  elseif(INGOT_ARCHS)
    set(chosen ${INGOT_ARCHS})
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    set(chosen neon)
  elseif(CMAKE_CROSSCOMPILING)
    set(chosen avx512 avx2 sse2)
  else()
    execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -march=native -dM -E -x c++ /dev/null
                    OUTPUT_VARIABLE macros COMMAND_ERROR_IS_FATAL ANY)
    if(macros MATCHES "__AVX512DQ__" AND macros MATCHES "__AVX512VL__")
      set(chosen avx512)
    elseif(macros MATCHES "__AVX2__" AND macros MATCHES "__FMA__")
      set(chosen avx2)
    else()
      set(chosen sse2)
    endif()
  endif()
  if(NOT chosen MATCHES "^(neon|(avx512|avx2|sse2|;)+)$")
    list(JOIN chosen " " words)
    message(FATAL_ERROR "Ingot cannot build for ARCHS ${words}: choose any of avx512, avx2 and sse2, or else neon")
  endif()
  set(${archs} ${chosen} PARENT_SCOPE)
endfunction()

# These come after the user's flags and override them. The arch "any" is for code that runs before one is chosen.
function(_ingot_kernel_flags arch result)
  set(avx512 -march=x86-64 -mavx2 -mfma -mavx512f -mavx512cd -mavx512dq -mavx512vl)
  set(avx2 -march=x86-64 -mavx2 -mfma)
  set(sse2 -march=x86-64)
  set(neon -Wno-psabi)
  # Link-time optimisation would mix one instruction set's code into another's.
  set(flags -w -O2 -DNDEBUG -g0 -fno-fast-math -fno-lto -fno-exceptions)
  if(NOT arch STREQUAL "any")
    # The tiles are already vectorised and unrolled.
    list(APPEND flags ${${arch}} -ffp-contract=fast -fno-unroll-loops -fno-tree-vectorize -fno-tree-slp-vectorize)
  endif()
  set(${result} ${flags} PARENT_SCOPE)
endfunction()
