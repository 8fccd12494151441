// The methods that multiply or integrate input gradients.
#include <algorithm>
#include <cmath>

#include "explain/methods.hpp"
#include "explain/quadrature.hpp"
#include "network/random.hpp"

namespace ingot::internal {
namespace {

/// `slopes` times the way from the baseline to the input.
template <class Real>
std::vector<double> times_difference(const question& row, const Real* slopes) {
  std::vector<double> shares(row.input.size());
  for (std::size_t i = 0; i < shares.size(); ++i)
    shares[i] = slopes[i] * (static_cast<double>(row.input[i]) - row.asked.baseline[i]);
  return shares;
}

void interpolate(const float* from, std::span<const float> to, float place, float* point) {
  for (std::size_t i = 0; i < to.size(); ++i) point[i] = from[i] + place * (to[i] - from[i]);
}

/// What every kernel of gradients reads and writes for these rows.
ingot_call call_for(questions rows) {
  probe& kernels = rows[0].kernels;
  ingot_call call{};
  call.rows = rows.size();
  call.input = rows[0].input.data();
  call.cotangent =
      kernels.cotangents(call.input, call.rows, [&](std::size_t i) { return rows[i].explained; });
  call.output = kernels.outputs(call.rows);
  call.gradient = kernels.gradients(call.rows * rows[0].input.size());
  return call;
}

/// Runs `kernel` once, and gives `shares_of(row, its slopes)` for each row.
template <class Shares>
std::vector<attribution> from_slopes(questions rows, const ingot_kernel& kernel, const float* baselines,
                                     Shares shares_of) {
  ingot_call call = call_for(rows);
  call.baseline = baselines;
  rows[0].kernels.run_backward(kernel, call);
  std::vector<attribution> shares;
  shares.reserve(rows.size());
  const ingot_table& table = rows[0].kernels.table();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    shares.push_back(shares_of(rows[i], call.gradient + i * table.input.size));
    shares.back().value = value_of(table, rows[i].explained, call.output + i * table.output.size);
  }
  return shares;
}

template <class Shares>
std::vector<attribution> from_gradients(questions rows, Shares shares_of) {
  return from_slopes(rows, rows[0].kernels.gradient_kernel(rows[0].explained), nullptr, shares_of);
}

std::vector<double> integrate(const question& row, std::size_t steps) {
  const ingot_table& table = row.kernels.table();
  const std::span<const float> path = gauss_legendre(steps);
  const bool has_one_cotangent = row.explained.of != quantity::kind::mixture_mean;
  if (table.path_gradient.run != nullptr && reads_logits(table, row.explained) && has_one_cotangent) {
    ingot_call call = call_for({&row, 1});
    call.rows = steps;
    call.baseline = row.asked.baseline.data();
    call.path = path.data();
    row.kernels.run_backward(table.path_gradient, call);
    return times_difference(row, call.gradient);
  }

  std::vector<double> slopes(row.input.size());
  row.kernels.for_gradients(
      row.explained, steps,
      [&](std::size_t step, float* point) {
        interpolate(row.asked.baseline.data(), row.input, path[2 * step], point);
      },
      [&](std::size_t step, const float* gradient) {
        for (std::size_t i = 0; i < slopes.size(); ++i) slopes[i] += path[2 * step + 1] * gradient[i];
      });
  return times_difference(row, slopes.data());
}

}  // namespace

double completeness_gap(const question& row, std::span<const double> shares) {
  const double difference = row.value - row.baseline_value;
  double sum = 0, size = std::abs(row.value) + std::abs(row.baseline_value);
  for (const double share : shares) {
    sum += share;
    size += std::abs(share);
  }
  // A difference near zero is mostly rounding, which no number of steps could match to 1%.
  constexpr double least_difference = 1e-3;
  return size == 0 ? 0 : std::abs(sum - difference) / std::max(std::abs(difference), least_difference * size);
}

attribution integrated_gradients(const question& row) {
  constexpr std::size_t first_steps = 50, last_steps = 800;
  const std::optional<std::size_t> fixed = row.asked.options.steps;
  for (std::size_t steps = fixed.value_or(first_steps);; steps *= 2) {
    std::vector<double> shares = integrate(row, steps);
    const double gap = completeness_gap(row, shares);
    const bool needs_more = !fixed && gap >= accepted_gap && steps < last_steps;
    if (!needs_more) return {.values = std::move(shares), .gap = gap, .steps = steps};
  }
}

std::vector<attribution> saliency(questions rows) {
  return from_gradients(rows, [](const question& row, const float* slopes) {
    std::vector<double> sizes(slopes, slopes + row.input.size());
    for (double& size : sizes) size = std::abs(size);
    return attribution{.values = std::move(sizes)};
  });
}

std::vector<attribution> gradient_x_input(questions rows) {
  return from_gradients(rows, [](const question& row, const float* slopes) {
    return attribution{.values = times_difference(row, slopes)};
  });
}

attribution gradient_shap(const question& row) {
  const std::size_t size = row.input.size(), count = row.asked.samples;
  struct draw {
    const float* baseline;
    float place;
  };
  // One place falls in each of `count` equal parts of the path, which lowers the variance and adds no bias.
  const auto draw_of = [&](std::size_t sample) {
    random_stream random(row.asked.options.seed, purpose::path, row.copy * count + sample);
    return draw{&row.asked.baseline[random.below(row.asked.baseline.size() / size) * size],
                (static_cast<float>(sample) + random.uniform()) / static_cast<float>(count)};
  };
  std::vector<double> shares(size);
  row.kernels.for_gradients(
      row.explained, count,
      [&](std::size_t sample, float* point) {
        const auto [baseline, place] = draw_of(sample);
        interpolate(baseline, row.input, place, point);
      },
      [&](std::size_t sample, const float* gradient) {
        const float* baseline = draw_of(sample).baseline;
        for (std::size_t i = 0; i < size; ++i) shares[i] += gradient[i] * (row.input[i] - baseline[i]);
      });
  for (double& share : shares) share /= static_cast<double>(count);
  return {.values = std::move(shares)};
}

std::vector<attribution> deeplift(questions rows) {
  probe& kernels = rows[0].kernels;
  const std::span<const float> baseline = rows[0].asked.baseline;
  float* baselines = kernels.inputs(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) std::ranges::copy(baseline, baselines + i * baseline.size());
  return from_slopes(rows, kernels.table().deeplift, baselines,
                     [](const question& row, const float* multipliers) {
                       std::vector<double> shares = times_difference(row, multipliers);
                       const double gap = completeness_gap(row, shares);
                       return attribution{.values = std::move(shares), .gap = gap};
                     });
}

}  // namespace ingot::internal
