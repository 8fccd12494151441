// Making arrays of numbers and comparing them.
#pragma once

#include <random>
#include <vector>

namespace ingot::test {

/// Uniform on [low, high], and exact as floats.
std::vector<double> uniform_values(std::mt19937& random, std::size_t count, double low, double high);

/// The largest difference, over the largest expected value. Infinite if the sizes differ or there is a NaN.
double relative_error(const std::vector<double>& actual, const std::vector<double>& expected);

}  // namespace ingot::test
