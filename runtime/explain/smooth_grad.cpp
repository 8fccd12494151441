// SmoothGrad (Smilkov et al. 2017).
#include <algorithm>
#include <cmath>
#include <numbers>

#include "explain/methods.hpp"
#include "network/random.hpp"

namespace ingot::internal {
namespace {

/// Zero counts, so that a row of equal values has a range too.
double default_noise(std::span<const float> input) {
  const auto [low, high] = std::ranges::minmax(input);
  return 0.15 * (std::max(high, 0.0F) - std::min(low, 0.0F));
}

/// Box and Muller's transform.
float standard_normal(random_stream& random) {
  const float radius = std::sqrt(-2 * std::log(1 - random.uniform()));
  return radius * std::cos(2 * std::numbers::pi_v<float> * random.uniform());
}

}  // namespace

attribution smooth_grad(const question& row, attribution (*method)(const question&)) {
  const explain_options& options = row.asked.options;
  const auto [copies, given_noise, squared] = *options.smooth;
  const auto noise = static_cast<float>(given_noise.value_or(default_noise(row.input)));

  std::vector<float> input(row.input.size());
  question noisy = row;
  noisy.input = input;
  attribution mean{.values = std::vector<double>(input.size())};
  for (noisy.copy = 0; noisy.copy < copies; ++noisy.copy) {
    random_stream random(options.seed, purpose::noise, noisy.copy);
    for (std::size_t i = 0; i < input.size(); ++i) input[i] = row.input[i] + noise * standard_normal(random);
    if (is_complete(options.method)) noisy.value = row.kernels.value(row.explained, input.data());
    const attribution one = method(noisy);
    for (std::size_t i = 0; i < input.size(); ++i)
      mean.values[i] +=
          (squared ? one.values[i] * one.values[i] : one.values[i]) / static_cast<double>(copies);
    mean.gap = std::max(mean.gap, one.gap);
    mean.steps = std::max(mean.steps, one.steps);
  }
  return mean;
}

}  // namespace ingot::internal
