// Random arguments for a model, in float64 for the interpreter.
#pragma once

#include <random>

#include "ir/interpret.hpp"
#include "ir/model.hpp"

namespace ingot::test {

/// Uniform on [low, high], and exact as floats.
std::vector<double> uniform_values(std::mt19937& random, ir::extent count, double low, double high);

/// Parameters, inputs, targets and a cotangent of the outputs, drawn again until no unit is within `margin`
/// of a kink or a tie without being exactly on it.
ir::bindings draw_trial(const ir::model& model, ir::extent rows, double margin);

/// The largest difference, over the largest expected value. Infinite if the sizes differ or there is a NaN.
double relative_error(const std::vector<double>& actual, const std::vector<double>& expected);

}  // namespace ingot::test
