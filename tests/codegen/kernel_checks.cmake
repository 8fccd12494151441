# The library drawn_kernels: the kernels of the header `drawn` and of functions.hpp for some instruction sets,
# with kernel_checks.hpp. tests/deploy builds it again, with other compilers.
function(add_drawn_kernels drawn)
  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  set(sources case_file elementary_faults kernel_checks kernel_runner values)
  list(TRANSFORM sources REPLACE ".+" "${here}/\\0.cpp")
  add_library(drawn_kernels STATIC ${sources})
  target_include_directories(drawn_kernels PUBLIC "${here}/.." "${here}/../../codegen")
  _ingot_compile_kernels(drawn_kernels "${drawn}" ARCHS ${ARGN})
  _ingot_compile_kernels(drawn_kernels "${here}/functions.hpp" KERNELS predict ARCHS ${ARGN})
endfunction()
