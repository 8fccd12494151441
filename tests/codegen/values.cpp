#include "codegen/values.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ingot::test {

std::vector<double> uniform_values(std::mt19937& random, std::size_t count, double low, double high) {
  std::vector<double> values(count);
  for (double& x : values)
    x = static_cast<float>(low + (high - low) * static_cast<double>(random()) * 0x1p-32);
  return values;
}

double relative_error(const std::vector<double>& actual, const std::vector<double>& expected) {
  constexpr double worst = std::numeric_limits<double>::infinity();
  if (actual.size() != expected.size()) return worst;
  double difference = 0;
  double largest = 0;
  for (std::size_t i = 0; i < actual.size(); ++i) {
    if (std::isnan(actual[i] - expected[i])) return worst;
    difference = std::max(difference, std::abs(actual[i] - expected[i]));
    largest = std::max(largest, std::abs(expected[i]));
  }
  return difference == 0 ? 0 : difference / largest;
}

}  // namespace ingot::test
