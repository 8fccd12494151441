#include "schedule/tile_rows.hpp"

#include <algorithm>
#include <array>

namespace ingot::schedule {

using namespace ir;

extent choose_tile_rows(const function& forward, bool with_backward, const target& machine) {
  double weight_bytes = 0;
  double row_bytes = 0;
  for (const value tensor : topological_order(forward)) {
    const double bytes = 4. * static_cast<double>(volume(tensor->shape));
    if (tensor->kind == op::parameter) weight_bytes += bytes;
    // Maps mostly share the memory of what they follow. A backward pass keeps every layer alive.
    if (has_batch(tensor) && !is_map(tensor))
      row_bytes = with_backward ? row_bytes + 2 * bytes : std::max(row_bytes, 2 * bytes);
  }

  static constexpr std::array<extent, 11> sizes = {256, 192, 128, 96, 64, 48, 32, 16, 8, 4, 2};
  const auto fitting = [&](double bytes, extent least, extent most) {
    const auto* found = std::ranges::find_if(
        sizes, [&](extent rows) { return static_cast<double>(rows) * row_bytes <= bytes; });
    return std::clamp(found == sizes.end() ? 2 : *found, least, most);
  };
  if (weight_bytes > machine.second_cache_bytes / 2) return fitting(8 * machine.second_cache_bytes, 8, 192);
  // A weight's gradient is loaded and stored once for each tile, so a short tile costs more than a cold one.
  return std::max(fitting(machine.first_cache_bytes / 2, 2, 256),
                  fitting(2 * machine.second_cache_bytes, 2, 96));
}

}  // namespace ingot::schedule
