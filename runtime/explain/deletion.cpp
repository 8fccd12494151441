// The deletion curve (Petsiuk, Das and Saenko 2018).
#include <algorithm>
#include <cmath>
#include <numeric>

#include "data/messages.hpp"
#include "explain/methods.hpp"
#include "network/layout.hpp"
#include "network/random.hpp"

namespace ingot::internal {
namespace {

/// The parts that are deleted one by one: a vector's features, or else the positions with all their channels.
struct parts {
  std::vector<std::size_t> of_input;
  std::vector<double> shares;
};

parts parts_of(const any_network& network, const attribution& shares) {
  const ingot_shape& input = network.table().input;
  const std::size_t positions = input.rank == 1 ? input.size : input.size / input.extents[0];
  if (shares.values.size() != input.size && shares.values.size() != positions)
    io::refuse("the attribution has {} values, but the input's shape is {}", shares.values.size(),
               shape_text(extents_of(input)));
  parts found{std::vector<std::size_t>(input.size), {}};
  if (input.rank == 1) {
    const std::vector<stretch> features = features_of(network);
    for (std::size_t part = 0; part < features.size(); ++part)
      for (std::size_t i = features[part].first; i < features[part].last; ++i) found.of_input[i] = part;
  } else {
    for (std::size_t i = 0; i < input.size; ++i) found.of_input[i] = i % positions;
  }
  found.shares.resize(found.of_input.back() + 1);
  for (std::size_t i = 0; i < shares.values.size(); ++i) found.shares[found.of_input[i]] += shares.values[i];
  // NaN has no place in an order.
  std::ranges::replace_if(found.shares, [](double share) { return std::isnan(share); }, 0);
  return found;
}

/// Scattered pixels are noise, which hurts a prediction more than any smooth map's patches do. So positions
/// are not shuffled: the same patches move elsewhere, wrapping round the edges.
void move_at_random(std::span<std::size_t> order, random_stream& random) {
  const std::size_t offset = random.below(order.size());
  for (std::size_t& position : order) position = (position + offset) % order.size();
}

double area_under(std::span<const double> x, std::span<const double> y) {
  double area = 0;
  for (std::size_t i = 1; i < x.size(); ++i) area += (x[i] - x[i - 1]) * (y[i] + y[i - 1]) / 2;
  return area;
}

}  // namespace

deletion_curve deletion(probe& kernels, std::span<const float> input, unit to_user, const attribution& shares,
                        const deletion_options& options) {
  if (options.steps == 0) io::refuse("a deletion curve needs at least one step");
  const std::vector<float> baseline = scaled_baseline(kernels.network(), options.baseline);
  const parts all = parts_of(kernels.network(), shares);
  const std::size_t count = all.shares.size(), steps = std::min(options.steps, count);

  std::vector<std::size_t> order(count), rank(count);
  const auto add_curve = [&](std::vector<double>& curve, double weight) {
    for (std::size_t place = 0; place < count; ++place) rank[order[place]] = place;
    curve.resize(steps + 1);
    kernels.for_results(
        shares.explained, steps + 1,
        [&](std::size_t step, float* point) {
          const std::size_t deleted = count * step / steps;
          for (std::size_t i = 0; i < input.size(); ++i)
            point[i] = rank[all.of_input[i]] < deleted ? baseline[i] : input[i];
        },
        [&](std::size_t step, const float* results) {
          curve[step] += weight * (to_user.offset +
                                   to_user.spread * value_of(kernels.table(), shares.explained, results));
        });
  };

  deletion_curve curve;
  for (std::size_t step = 0; step <= steps; ++step) {
    const std::size_t deleted = count * step / steps;
    curve.fractions.push_back(static_cast<double>(deleted) / static_cast<double>(count));
  }
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t part) { return all.shares[part]; });
  add_curve(curve.values, 1);

  // The more parts there are, the less one random order differs from another.
  const std::size_t orders = std::clamp<std::size_t>(4096 / count, 4, 64);
  random_stream random(options.seed, purpose::order);
  for (std::size_t drawn = 0; drawn < orders; ++drawn) {
    if (kernels.table().input.rank == 1)
      random.shuffle(std::span(order));
    else
      move_at_random(order, random);
    add_curve(curve.at_random, 1 / static_cast<double>(orders));
  }
  curve.area = area_under(curve.fractions, curve.values);
  curve.area_at_random = area_under(curve.fractions, curve.at_random);
  return curve;
}

}  // namespace ingot::internal
