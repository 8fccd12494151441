// The model `boxed` through ingot::embedded, in a library that does not link the runtime.
#pragma once

#include <span>

namespace ingot::test {

struct embedded_answers {
  double sigma, low, high, first_slope, second_slope;
  float sigma_of_floats;
};

embedded_answers ask_embedded(std::span<const double> row, double black_box, double level);

}  // namespace ingot::test
