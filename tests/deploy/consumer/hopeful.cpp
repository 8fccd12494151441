#include "models.kernels.hpp"
