#pragma once

#include <cmath>

inline float gain(float x) { return 2 * std::tanh(x); }
