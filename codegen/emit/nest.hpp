// One step as a function that calls the tile.
#pragma once

#include "emit/text.hpp"
#include "ir/print.hpp"
#include "schedule/program.hpp"

namespace ingot::emit {

/// What a file's functions share.
struct source_file {
  const ir::target& machine;
  definitions defined{};
};

struct nest_function {
  std::string name{};
  /// Its parameters, in order. The scalars are among rows, first, last, positions, first_row, is_first_tile,
  /// row_count and seed.
  std::vector<std::string> scalars{};
  std::vector<schedule::buffer_handle> buffers{};
};

/// If `whole` is cut, the function does the part of that flattened loop from `first` to `last`.
nest_function emit_nest(const schedule::step& current, const schedule::group& whole, ir::extent tile_rows,
                        ir::printer& names, source_file& file);

/// The number of points of `loops`, with `rows` the expression for the batch.
std::string extent_text(const std::vector<int>& loops, const ir::extents& sizes, ir::extent tile_rows,
                        const std::string& rows);

}  // namespace ingot::emit
