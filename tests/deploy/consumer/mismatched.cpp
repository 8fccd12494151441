#undef WIDTH
#define WIDTH 17
#include "line.kernels.hpp"
