#include <algorithm>
#include <cmath>
#include <ingot/plot/attribution.hpp>
#include <numeric>

#include "data/messages.hpp"
#include "network/kernel_calls.hpp"
#include "network/layout.hpp"

namespace ingot::plot {
namespace {

/// Sums over channels, if `values` has any.
series by_position(std::span<const double> values, std::size_t positions) {
  series sums(positions);
  for (std::size_t i = 0; i < values.size(); ++i) sums[i % positions] += values[i];
  return sums;
}

/// A photo's own colours if the recipe can be undone; otherwise the row's range runs from black to white.
image picture_of(const any_network& network, std::span<const double> row) {
  const ingot_shape& input = network.table().input;
  const std::size_t channels = input.extents[0], positions = input.size / channels;
  image picture{input.extents[2], input.extents[1],
                std::vector<std::uint8_t>(positions * image::channels, 255)};
  if (row.empty()) return picture;

  const bool has_colour = channels == image::channels;
  series levels = has_colour ? series(row.begin(), row.end()) : by_position(row, positions);
  std::ranges::replace_if(levels, [](double level) { return !std::isfinite(level); }, 0);
  const auto [low, high] = std::ranges::minmax(levels);
  const auto& recipe = network.metadata().image_recipe;
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    const std::size_t channel = has_colour ? i % image::channels : 0;
    const double value = levels[channel * positions + i / image::channels];
    const double level = recipe       ? value * recipe->deviation[channel] + recipe->mean[channel]
                         : high > low ? (value - low) / (high - low)
                                      : 0;
    picture.pixels[i] = static_cast<std::uint8_t>(std::lround(255 * std::clamp(level, 0.0, 1.0)));
  }
  return picture;
}

/// A line for each channel, or one for all if they are alike.
panel channels_panel(std::span<const double> values, std::size_t length, const std::string& name) {
  if (std::ranges::equal(values.subspan(length), values.first(values.size() - length)))
    values = values.first(length);
  series times(length);
  std::iota(times.begin(), times.end(), 0);
  panel drawing{.x = {"position"}, .y = {name}};
  for (std::size_t first = 0; first < values.size(); first += length) {
    const auto channel = values.subspan(first, length);
    drawing.marks.emplace_back(
        line{.x = times,
             .y = {channel.begin(), channel.end()},
             .label = values.size() == length ? "" : fmt::format("channel {}", first / length)});
  }
  return drawing;
}

/// Such as "island = Dream" for each feature; bare names if there is no row.
std::vector<std::string> feature_labels(const any_network& network, std::span<const double> row) {
  std::vector<std::string> labels = feature_names(network);
  const std::vector<column>& columns = network.metadata().columns.features;
  for (std::size_t feature = 0, first = 0; feature < labels.size() && !row.empty(); ++feature) {
    const auto inputs = row.subspan(first, columns.empty() ? 1 : columns[feature].width());
    first += inputs.size();
    if (!std::isfinite(inputs[0])) continue;
    labels[feature] +=
        " = " + (columns.empty() || columns[feature].categories.empty()
                     ? fmt::format("{:.6g}", inputs[0])
                     : columns[feature].categories[std::ranges::max_element(inputs) - inputs.begin()]);
  }
  return labels;
}

constexpr std::size_t most_bars = 20;

panel bar_panel(const any_network& network, std::span<const double> row, const attribution& shares,
                const std::string& name) {
  const std::vector<std::string> labels = feature_labels(network, row);
  const series values = by_feature(network, shares.values),
               errors = by_feature(network, shares.standard_errors);
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t i) { return std::isnan(values[i]) ? 0 : std::abs(values[i]); });
  bars chart;
  const std::size_t shown = order.size() > most_bars ? most_bars - 1 : order.size();
  for (const std::size_t feature : std::span(order).first(shown)) {
    chart.labels.push_back(labels[feature]);
    chart.values.push_back(values[feature]);
    if (!errors.empty()) chart.errors.push_back(errors[feature]);
  }
  if (shown < order.size()) {
    chart.labels.push_back(fmt::format("the other {}", order.size() - shown));
    chart.values.push_back(0);
    for (const std::size_t feature : std::span(order).subspan(shown)) chart.values.back() += values[feature];
    if (!errors.empty()) chart.errors.push_back(NAN);
  }
  return {.x = {name}, .marks = {std::move(chart)}};
}

bool is_series(const any_network& network) {
  const ingot_shape& input = network.table().input;
  return input.rank == 2 ||
         (input.rank == 1 && input.size > most_bars && network.metadata().columns.features.empty());
}

}  // namespace

panel attribution_panel(const any_network& network, std::span<const double> row, const attribution& shares) {
  const ingot_shape& input = network.table().input;
  if (input.rank > 3)
    io::refuse("an input of the shape {} has too many axes to draw",
               internal::shape_text(internal::extents_of(input)));
  if (!row.empty()) internal::check_rows(row.size(), 1, input.size, "inputs");
  const std::size_t positions = input.rank == 1 ? input.size : input.size / input.extents[0];
  if (shares.values.size() != positions) internal::check_rows(shares.values.size(), 1, input.size, "shares");

  if (input.rank == 3)
    return {.marks = {photo{picture_of(network, row), by_position(shares.values, positions)}}};
  const std::string name = row.empty() ? "importance" : "share";
  return is_series(network) ? channels_panel(shares.values, positions, name)
                            : bar_panel(network, row, shares, name);
}

panel attribution_panel(const any_network& network, std::span<const float> row, const attribution& shares) {
  return attribution_panel(network, series(row.begin(), row.end()), shares);
}

std::optional<panel> series_panel(const any_network& network, std::span<const double> row) {
  if (!is_series(network)) return {};
  const ingot_shape& input = network.table().input;
  internal::check_rows(row.size(), 1, input.size, "inputs");
  return channels_panel(row, input.extents[input.rank - 1], "input");
}

panel deletion_panel(const deletion_curve& curve) {
  return {.title = "Deletion",
          .x = {"fraction deleted"},
          .y = {"explained value"},
          .marks = {line{.x = curve.fractions, .y = curve.values, .label = "largest shares first"},
                    line{.x = curve.fractions, .y = curve.at_random, .label = "at random", .dashed = true}}};
}

}  // namespace ingot::plot
