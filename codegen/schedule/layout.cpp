#include "schedule/layout.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace ingot::schedule {

using namespace ir;

bool outgrows_first_cache(const extents& shape, const target& machine) {
  return !holds_samples(shape) && 4. * static_cast<double>(volume(shape)) > machine.first_cache_bytes;
}

std::vector<ingot_axis> axes_of(const extents& shape, const layout& form) {
  std::vector<ingot_axis> axes;
  for (int i = 0; i < std::ssize(shape); ++i) {
    const bool in_panels = form.panel != 0 && i == form.lane_dimension;
    axes.push_back({static_cast<std::size_t>(shape[i]), static_cast<std::size_t>(form.strides[i]),
                    static_cast<std::size_t>(in_panels ? form.panel : shape[i]),
                    static_cast<std::size_t>(in_panels ? form.panel_stride : 0)});
  }
  return axes;
}

layout row_major(const extents& shape, extent tile_rows) {
  layout result{.strides = extents(shape.size()), .lane_dimension = last_dimension(shape)};
  for (auto i = std::ssize(shape) - 1; i >= 0; --i) {
    result.strides[i] = result.size;
    result.size *= volume({&shape[i], 1}, tile_rows);
  }
  return result;
}

layout internal_layout(const extents& shape, int lane_dimension, const tiling_setting& setting) {
  if (lane_dimension == no_dimension) return row_major(shape, setting.tile_rows);
  const target& machine = setting.machine;
  const auto length_of = [&](int dimension) { return volume({&shape[dimension], 1}, setting.tile_rows); };
  const extent length = length_of(lane_dimension);
  const bool has_rows = shape[0] == batch;
  std::vector<int> order(shape.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase(order, lane_dimension);

  // Padding a narrow parameter would multiply the optimiser's work.
  layout result{.strides = extents(shape.size(), 1),
                .lane_dimension = lane_dimension,
                .padded = has_rows || 2 * length > machine.lanes || length == volume(shape)};
  result.size = result.padded ? round_up(length, machine.lanes) : length;
  auto in_panel = order.begin();
  if (has_rows) {
    // A stride that is a large power of two would put a tile's rows in few cache sets.
    if (result.size % (8 * line) == 0) result.size += line;
  } else if (!holds_samples(shape)) {
    sort_long_innermost(order, shape);
    if (outgrows_first_cache(shape, machine) && length >= 4 * line && length < volume(shape)) {
      result.size = result.panel = line;
      // What comes before both channels, as Winograd's points do, numbers separate matrices.
      const int first_channel = std::min(lane_dimension, order.back());
      in_panel = std::ranges::stable_partition(order, [&](int dimension) {
                   return dimension < first_channel;
                 }).begin();
    }
  }
  const auto append = [&](auto first, auto last) {
    for (const int dimension : std::views::reverse(std::ranges::subrange(first, last))) {
      result.strides[dimension] = result.size;
      result.size *= length_of(dimension);
    }
  };
  append(in_panel, order.end());
  if (result.panel != 0) {
    result.panel_stride = result.size;
    result.size *= divide_up(length, result.panel);
  }
  append(order.begin(), in_panel);
  return result;
}

}  // namespace ingot::schedule
