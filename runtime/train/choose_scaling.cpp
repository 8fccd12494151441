#include "train/choose_scaling.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "network/roles.hpp"

namespace ingot::internal {
namespace {

/// Sums are taken about one of the values, so that a large mean does not cancel the variance.
struct moments {
  double pivot = 0, sum = 0, squares = 0;
  double low = std::numeric_limits<double>::infinity(), high = -low;

  void add(double value) {
    sum += value - pivot;
    squares += (value - pivot) * (value - pivot);
    low = std::min(low, value);
    high = std::max(high, value);
  }

  unit as_unit(scale_method method, double count) const {
    if (low == high) return {low, 1};
    if (method == scale_method::minmax) return {low, high - low};
    const double mean = sum / count;
    return {pivot + mean, std::sqrt(squares / count - mean * mean)};
  }
};

channel_units measure(scale_method method, const samples& from, std::span<const std::size_t> rows,
                      std::size_t channels) {
  if (method == scale_method::none) return {};
  const std::size_t width = from.width(), per_channel = width / channels;
  std::vector<moments> all(channels);
  for (std::size_t channel = 0; channel < channels; ++channel)
    all[channel].pivot = from.at(rows.front(), channel * per_channel);
  for (const std::size_t row : rows) {
    const float* values = from.values.data() + row * width;
    for (std::size_t channel = 0; channel < channels; ++channel) {
      moments in_registers = all[channel];
      for (std::size_t column = channel * per_channel; column < (channel + 1) * per_channel; ++column)
        in_registers.add(from.origin(column) + values[column]);
      all[channel] = in_registers;
    }
  }

  channel_units units;
  for (const moments& each : all) {
    const auto [offset, spread] = each.as_unit(method, static_cast<double>(rows.size() * per_channel));
    units.offsets.push_back(offset);
    units.spreads.push_back(spread);
  }
  return units;
}

/// A constant target has no spread, and a unit of 1 would drown one of 1e-9 in the network's own error.
void shrink_to_constants(const row_selection& training, channel_units& units) {
  for (std::size_t channel = 0; channel < units.spreads.size(); ++channel) {
    const double value = units.offsets[channel];
    const std::size_t column = channel * (training.targets.width() / units.spreads.size());
    const auto has_value = [&](std::size_t row) { return training.targets.at(row, column) == value; };
    if (std::isnormal(value) && units.spreads[channel] == 1 && std::ranges::all_of(training.rows, has_value))
      units.spreads[channel] = std::min(std::abs(value), 1.0);
  }
}

/// Round a black box the network models the box's errors, so those, not the targets, should be about 1.
void use_spread_of_errors(const row_selection& training, channel_units& units) {
  for (std::size_t column = 0; column < units.spreads.size(); ++column) {
    double squares = 0;
    for (const std::size_t row : training.rows)
      squares += std::pow(training.targets.at(row, column) - training.black_box.at(row, column), 2);
    if (squares > 0) units.spreads[column] = std::sqrt(squares / static_cast<double>(training.rows.size()));
  }
}

}  // namespace

scaling choose_scaling(const any_network& network, const row_selection& training,
                       const fit_options& options) {
  const ingot_table& table = network.table();
  const metadata& known = network.metadata();
  const bool is_asked = options.scale || options.scale_by_row;
  const settled_scaling settled = is_asked ? settled_scaling::nothing : known.settled;
  if (settled == settled_scaling::all) return known.scaling;
  const scale_method method = options.scale.value_or(scale_method::standard);

  scaling chosen;
  if (settled == settled_scaling::inputs)
    chosen = {.inputs = known.scaling.inputs, .by_row = known.scaling.by_row};
  else if (options.scale_by_row)
    chosen.by_row = method;
  else if (is_asked || !known.image_recipe)  // a recipe has normalised the pictures already
    chosen.inputs = measure(method, training.inputs, training.rows, channels_of(table.input));

  if (training.reconstructs()) {
    // A last activation such as a sigmoid reaches values from 0 to 1, but not standardised ones.
    if (chosen.by_row != scale_method::none)
      chosen.outputs_by_row = true;
    else if (can_scale_targets(table) || method == scale_method::minmax)
      chosen.targets = chosen.inputs;
  } else if (can_scale_targets(table)) {
    chosen.targets = measure(method, training.targets, training.rows, target_channels(table));
    shrink_to_constants(training, chosen.targets);
    if (table.black_box_size != 0) use_spread_of_errors(training, chosen.targets);
  }
  return chosen;
}

}  // namespace ingot::internal
