// Fusion: the graph as an ordered list of loop nests, in stages.
#pragma once

#include <vector>

#include "ir/function.hpp"

namespace ingot::schedule {

/// One computation, and the maps that are applied to each element of it while that is in a register.
struct nest {
  ir::value anchor;
  ir::value winner{};                 ///< if the anchor is a maximum: its argmax, where that is wanted too
  std::vector<ir::value> epilogue{};  ///< operands first
  std::vector<ir::value> stored{};    ///< those of its values that are read elsewhere or returned
  int stage = 0;                      ///< how many sums over rows, one after another, it waits for

  [[nodiscard]] bool computes(ir::value tensor) const;
  [[nodiscard]] bool has_rows() const;
  /// Whether it must take its terms in order, to number them.
  [[nodiscard]] bool finds_winner() const { return winner || anchor->combine == ir::combiner::argmax; }

  /// An operand of one of the epilogue's maps, over the anchor's loops.
  [[nodiscard]] ir::access in_anchor_loops(ir::value map, ir::access operand) const;

  /// What the epilogue reads from outside the nest, over the anchor's loops.
  [[nodiscard]] std::vector<ir::access> epilogue_reads() const;
  [[nodiscard]] double epilogue_cost() const;
};

/// By stage; within one, nests without rows come first, and each sum over rows as early as it can.
std::vector<nest> fuse(const ir::function& results, ir::extent tile_rows);

/// A nest that copies `source`, to give it another layout.
nest copy_of(ir::value source);

}  // namespace ingot::schedule
