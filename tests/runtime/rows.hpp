// Made-up data, and comparisons of rows and of networks.
#pragma once

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <ingot/runtime.hpp>
#include <span>
#include <vector>

#include "models.kernels.hpp"
#include "support/refusal.hpp"
#include "support/seeded.hpp"
#include "support/temporary_folder.hpp"

namespace ingot::test {

inline const std::filesystem::path fixtures = FIXTURES;

/// Uniform on [-1, 1), and the same with every standard library.
inline std::vector<float> noise(std::size_t size, unsigned seed = 0) {
  auto engine = seeded(seed);
  std::vector<float> values(size);
  for (float& value : values) value = static_cast<float>(engine() >> 8) * 0x1p-23f - 1;
  return values;
}

/// Three inputs, and two smooth functions of them in units far from 1.
inline dataset curves(std::size_t rows, unsigned seed = 0) {
  const std::vector<float> inputs = noise(3 * rows, seed);
  std::vector<float> targets;
  for (std::size_t row = 0; row < rows; ++row) {
    const float* x = &inputs[3 * row];
    targets.insert(targets.end(), {500 + 100 * (x[0] + x[1] * x[2]), 0.01f * (x[0] * x[0] - x[2])});
  }
  return make_dataset(rows, inputs, targets);
}

/// Each row's class is the place of the largest of its first `classes` inputs.
inline dataset largest_of(std::size_t classes, std::size_t width, std::size_t rows) {
  const std::vector<float> inputs = noise(width * rows);
  std::vector<float> targets;
  for (std::size_t row = 0; row < rows; ++row) {
    const auto first = std::span(inputs).subspan(row * width, classes);
    targets.push_back(static_cast<float>(std::ranges::max_element(first) - first.begin()));
  }
  return make_dataset(rows, inputs, targets);
}

inline dataset penguin_species() {
  return read_csv(PENGUINS, {.features = {"bill_length_mm", "bill_depth_mm", "flipper_length_mm", "sex"},
                             .targets = {"species"}});
}

inline std::vector<float> predictions(any_network& network, std::span<const float> rows) {
  std::vector<float> results(rows.size() / network.table().input.size * network.table().output.size);
  network.predict(rows, results);
  return results;
}

/// The largest difference, relative to the largest expected value. Infinite if any value is NaN.
inline double relative_error(std::span<const float> values, std::span<const float> expected) {
  REQUIRE(values.size() == expected.size());
  double difference = 0, largest = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double apart = std::abs(double{values[i]} - expected[i]);
    difference = std::max(difference, std::isnan(apart) ? HUGE_VAL : apart);
    largest = std::max(largest, std::abs(double{expected[i]}));
  }
  return difference == 0 ? 0 : difference / largest;
}

/// The largest `relative_error` of any tensor; 0 if all are equal.
inline double difference(const any_network& network, const any_network& expected) {
  double largest = 0;
  for (const std::string_view key : expected.keys())
    largest = std::max(largest, relative_error(network.get(key), expected.get(key)));
  return largest;
}

}  // namespace ingot::test
