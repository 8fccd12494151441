// Stands in for the generated header of this name, so that its absence is explained.
#pragma GCC system_header

#if __has_include_next("models.kernels.hpp")
#include_next "models.kernels.hpp"
#else
#error "models.kernels.hpp is generated: call ingot_add_kernels(TARGET models.hpp) in CMake"
#endif
