// Made-up data whose noise is known, the same with every standard library.
#pragma once

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <ingot/runtime.hpp>
#include <numbers>
#include <vector>

#include "classifiers.kernels.hpp"
#include "heads.kernels.hpp"
#include "support/refusal.hpp"
#include "support/seeded.hpp"
#include "support/temporary_folder.hpp"

namespace ingot::test {

inline Catch::Approx near(double value, double margin) {
  return Catch::Approx(value).epsilon(0).margin(margin);
}

class chance {
 public:
  explicit chance(unsigned seed) : engine_(seeded(seed)) {}

  double uniform() { return (static_cast<double>(engine_()) + 0.5) * 0x1p-32; }
  double normal() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

 private:
  std::mt19937 engine_;
};

/// x is uniform on [0, 1], and `target(x, chance&)` gives a number or an array.
template <class Target>
dataset draw_points(std::size_t rows, unsigned seed, Target target) {
  chance random(seed);
  std::vector<double> inputs, targets;
  for (std::size_t row = 0; row < rows; ++row) {
    const auto y = target(inputs.emplace_back(random.uniform()), random);
    if constexpr (std::is_arithmetic_v<decltype(y)>)
      targets.push_back(y);
    else
      targets.insert(targets.end(), y.begin(), y.end());
  }
  return make_dataset(rows, inputs, targets);
}

inline double noisy_sine(double x, chance& random) {
  return std::sin(6 * x + 0.6) * (0.6 + 0.5 * random.uniform());
}

/// The mean is 2x, and the sigma grows from 0.1 to 0.6.
inline double widening(double x, chance& random) { return 2 * x + (0.1 + 0.5 * x) * random.normal(); }

inline double two_branches(double x, chance& random) {
  const double side = random.uniform() < 0.5 ? -1 : 1;
  return side * (1 + x) + 0.1 * random.normal();
}

inline double true_line(std::span<const double> row) { return 2 * row[0]; }

inline dataset with_box(dataset data, const black_box& box) {
  add_black_box(data, box);
  return data;
}

}  // namespace ingot::test
