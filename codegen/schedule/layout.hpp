// Where a tensor's elements lie in memory.
#pragma once

#include <ingot/table.h>

#include "schedule/tiling.hpp"

namespace ingot::schedule {

/// Buffers start on a cache line, which is this many floats.
inline constexpr extent line = 16;

/// A tensor with rows is laid out for one tile of them.
struct layout {
  ir::extents strides{};
  int lane_dimension = no_dimension;  ///< has stride 1
  bool padded = false;                ///< so that whole vectors may be read and written along it
  /// If not 0, the lane dimension is cut into panels this long, `panel_stride` apart.
  extent panel = 0, panel_stride = 0;
  extent size = 1;

  bool operator==(const layout&) const = default;
};

/// Whether a tensor holds no samples, and is large enough to be cut into panels.
bool outgrows_first_cache(const ir::extents& shape, const ir::target& machine);

/// The layout of a tensor without rows, as the table of kernels describes it.
std::vector<ingot_axis> axes_of(const ir::extents& shape, const layout& form);

/// Users' rows.
layout row_major(const ir::extents& shape, extent tile_rows);

/// The lane dimension is innermost. Samples keep the order of the others. Weights follow
/// `sort_long_innermost`, as a contraction's loops do, and large ones are cut into panels so
/// that a tile's share is contiguous.
layout internal_layout(const ir::extents& shape, int lane_dimension, const tiling_setting& setting);

}  // namespace ingot::schedule
