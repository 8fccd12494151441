// A scheduled kernel: all that the emitter needs.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "schedule/layout.hpp"

namespace ingot::schedule {

enum class region {
  argument,  ///< the member of `ingot_call` called `buffer::member`
  constant,
  prepared,
  // Parts of the workspace, as in kernels/stages.hpp.
  shared,
  scratch,
  kept
};

/// One tensor in one layout.
struct buffer {
  ir::value tensor;
  layout form;
  region place = region::scratch;
  std::string member{};
  extent offset = 0;
  bool zero_padding = false;     ///< a part of a flat vector, whose padding must not be written
  bool started_by_tile = false;  ///< a sum over rows that its first tile stores, so that nothing clears it
  extent partial_offset = 0;     ///< of a sum over rows, among a worker's partial sums
  /// If not 0, it holds one band of a group, and this many floats for each position in the band.
  extent band_stride = 0;
};

using buffer_handle = std::shared_ptr<buffer>;

/// Which flattened loop of a tiling is cut into pieces, for bands or for workers.
enum class cut_along { nothing, outer, rows, columns };

struct step {
  nest work;
  tiling tiles;
  std::map<demand, buffer_handle> reads{};
  std::map<ir::value, buffer_handle> writes{};
};

/// As in kernels/changes.hpp.
struct window {
  extent stride = 1, first = 0, last = 0;
};

/// How changes in what a group reads reach its result, along each of two axes.
struct reach {
  struct source {
    buffer_handle memory;
    std::array<window, 2> windows{};
  };
  std::vector<source> sources{};
  std::array<extent, 2> block = {1, 1}, blocks = {1, 1};  ///< the result, as the group's rows cover it
  bool listed = false;  ///< the group runs over a list of the blocks that changed
};

/// Steps that run one piece at a time.
struct group {
  std::vector<step> steps;
  cut_along cut = cut_along::nothing;
  extent unit = 1;        ///< pieces start at multiples of this
  extent band = 0;        ///< the longest piece; 0 for no limit
  bool parallel = false;  ///< whether workers may take a piece each
  std::optional<reach> changes{};

  [[nodiscard]] bool is_listed() const { return changes && changes->listed; }
};

struct stage {
  std::vector<group> before{};  ///< without rows
  std::vector<group> per_tile{};
  std::vector<buffer_handle> sums{};  ///< over rows; complete when the stage ends
  extent partial = 0;                 ///< floats that they take
};

/// The sizes are those of `plan` in kernels/stages.hpp.
struct program {
  std::vector<stage> stages{};
  extent tile_rows = 1, row_unit = 1, rows_to_spread = 1;
  extent shared = 0, scratch = 0, partial = 0, kept = 0;
  double cycles_per_row = 0;
  /// If not 0, the kernel is `ingot_table::revise`, for an input with this many axes of positions.
  int revised_axes = 0;
  extent positions_offset = 0;  ///< of its list of positions, in the shared region
};

/// The loops that `cut` names.
std::vector<int> cut_loops(const tiling& tiles, cut_along cut);

/// How many points of them a tile covers.
extent cut_unit(const tiling& tiles, cut_along cut, const ir::target& machine);

/// As `ingot-gen --dump` shows it.
std::string to_string(const program& scheduled);

}  // namespace ingot::schedule
