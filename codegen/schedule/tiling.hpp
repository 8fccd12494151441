// How a nest's loops are laid over the register tile of kernels/tile.hpp.
#pragma once

#include <optional>
#include <vector>

#include "ir/target.hpp"
#include "schedule/nest.hpp"

namespace ingot::schedule {

using ir::extent;

inline constexpr int no_loop = -1;
inline constexpr int no_dimension = -1;

/// The factor whose zeros kernels/sparse_tile.hpp skips.
struct sparse_factor {
  int operand;
  int scanned_loop;  ///< the one row loop, or the last reduced one

  static constexpr extent run = 64;  ///< steps that are scanned at once
};

/// Each list of loops runs as one flattened loop, the most significant first.
struct tiling {
  std::vector<int> outer{};
  std::vector<int> rows{};
  int column = no_loop;
  std::vector<int> reduced{};  ///< outermost first
  int lane = no_loop;          ///< `column`, or the last of `reduced`
  extent height = 1, width = 1;
  extent copies = 1;  ///< the most sets of accumulators
  bool columns_outermost = false;
  bool transposes = false;        ///< a copy that stores with its one row loop in the lanes
  std::optional<int> streamed{};  ///< the operand that is prefetched
  std::optional<sparse_factor> sparse{};
  double cycles = 0;  ///< for each row, over the batch sizes that matter

  [[nodiscard]] bool lanes_on_reduction() const { return lane != column; }
};

struct tiling_setting {
  const ir::target& machine;
  extent tile_rows;
  bool always_full = false;  ///< no call has fewer rows than a tile
};

/// The extent of a flattened loop, with `rows` for the batch.
extent flattened(const std::vector<int>& loops, const ir::extents& sizes, extent rows = 1);

/// Whether that extent is known only at run time.
bool varies(const std::vector<int>& loops, const ir::extents& sizes, extent tile_rows);

/// Whether a tensor is rows, or the one sample that rows share. The rest are ordered as weights.
bool holds_samples(const ir::extents& shape);

/// The order of a contraction's loops and of its weights' dimensions, outermost first: the batch, then the
/// short ones, then the long. Of those the first goes innermost, as channels lie innermost in the data.
void sort_long_innermost(std::vector<int>& axes, const ir::extents& sizes);

/// The dimension along which consecutive points of `loop` are consecutive elements, if there is one.
int contiguous_dimension(const ir::index_map& index, int loop);

/// The last dimension with more than one element: the lane dimension of a row-major tensor.
int last_dimension(const ir::extents& shape);

/// A tensor and the dimension of it that must lie in the lanes: `no_dimension` if any layout will do.
using demand = std::pair<ir::value, int>;

/// All that the nest reads from memory.
std::vector<demand> demands(const nest& work, const tiling& tiles);

/// The lane dimension of what the nest stores.
int stored_dimension(const nest& work, const tiling& tiles);

/// For each choice of lane and column loop, the tiling that the cost model likes best.
std::vector<tiling> candidate_tilings(const nest& work, const tiling_setting& setting);

/// For a nest made by `copy_of`, from one lane dimension to another or the same.
tiling copy_tiling(const nest& copy, int from, int to, const tiling_setting& setting);

}  // namespace ingot::schedule
