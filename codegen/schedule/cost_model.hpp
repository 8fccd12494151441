// Estimates of cycles, for a core that each cycle issues two vector operations and two loads or one store.
#pragma once

#include "schedule/tiling.hpp"

namespace ingot::schedule {

/// A nest with the roles of its loops fixed, and the shape of its tile still open.
class cost_model {
 public:
  cost_model(const nest& work, const tiling& roles, const tiling_setting& setting);

  /// Averaged over a full tile and, with less weight, some small batches.
  [[nodiscard]] double cycles_per_row(const tiling& tiles) const;

 private:
  struct read {
    const ir::access* operand;  ///< null in the epilogue
    bool along_rows, along_columns;
    double cycles;
  };

  [[nodiscard]] double sparse_tile_cycles(const tiling& tiles, extent height, extent width,
                                          extent rows) const;
  [[nodiscard]] double tile_cycles(const tiling& tiles, extent height, extent width, extent rows) const;
  [[nodiscard]] double reread_cycles(const tiling& tiles, double row_blocks, double column_blocks,
                                     extent rows) const;
  [[nodiscard]] double cycles(const tiling& tiles, extent rows) const;

  ir::value anchor_;
  tiling_setting setting_;
  bool stores_panels_;
  std::vector<read> term_reads_, epilogue_reads_;
  double term_operations_ = 0, epilogue_operations_ = 0, store_cycles_ = 0;
  double repeats_ = 1;  ///< of the epilogue for each point: a transform has many results
  double density_ = 1;  ///< of the sparse factor
  bool decodes_rows_ = false;
  double slowdown_ = 1;  ///< from reading weights across their panels
};

/// For each row, as `cost_model::cycles_per_row`: a copy from one lane dimension to another.
double transposing_cycles(const ir::extents& shape, int from, int to, const tiling_setting& setting);

/// For each row likewise: what an optimiser spends on a parameter with this lane dimension, padding included.
double updating_cycles(const ir::extents& shape, int lane_dimension, const tiling_setting& setting);

}  // namespace ingot::schedule
