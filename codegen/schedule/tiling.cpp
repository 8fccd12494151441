#include "schedule/tiling.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "ir/patterns.hpp"
#include "schedule/cost_model.hpp"
#include "schedule/density.hpp"

namespace ingot::schedule {
namespace {

using namespace ir;

/// More rows than this would spill their addresses.
constexpr extent tallest_tile = 14;
constexpr extent widest_tile = 8;
/// A sparse tile's time depends on the data, so its estimate must be under this share of the dense one's.
constexpr double worthwhile_sparsity = 0.87;

constexpr extent widest_sparse_tile = 12;

/// The loops of the destination that a tile can run over.
std::vector<int> free_loops(value anchor) {
  std::vector<int> loops(anchor->loops.size() - reduced_loops(anchor).size());
  std::iota(loops.begin(), loops.end(), 0);
  if (const auto form = as_transform(anchor)) {
    for (const axis_matrix& matrix : form->matrices) std::erase(loops, matrix.to_loop);
  }
  if (!holds_samples(anchor->shape)) sort_long_innermost(loops, anchor->loops);
  return loops;
}

/// Rows are all the other loops, or just those along which some operand can be reused.
std::vector<tiling> row_choices(value anchor, const tiling& base) {
  std::vector<int> others = free_loops(anchor);
  std::erase(others, base.column);
  std::set<std::vector<int>> choices = {others};
  for (const access& operand : as_transform(anchor) ? std::vector<access>{} : anchor->operands) {
    std::vector<int> rows = others;
    std::erase_if(rows, [&](int loop) { return mentions(operand.index, loop); });
    if (!rows.empty()) choices.insert(rows);
  }
  std::vector<tiling> found;
  for (const std::vector<int>& rows : choices) {
    tiling& next = found.emplace_back(base);
    next.rows = rows;
    next.outer = others;
    std::erase_if(next.outer, [&](int loop) { return std::ranges::count(rows, loop) > 0; });
  }
  return found;
}

/// Whether the accumulators fit in registers, or an unrolled map stays short.
bool fits(const nest& work, const tiling& tiles, const target& machine) {
  const extent size = tiles.height * tiles.width;
  const value anchor = work.anchor;
  if (size == 1) return true;
  if (as_transform(anchor)) return false;
  if (tiles.lanes_on_reduction() && (tiles.width > machine.lanes || (tiles.width & (tiles.width - 1)) != 0))
    return false;
  // A row of vectors and two broadcasts are live beside the accumulators: with one fewer, compilers spill.
  if (is_contraction(anchor)) return size + (tiles.height > 1 ? tiles.width : 0) + 2 <= machine.registers;
  constexpr double most_unrolled_instructions = 64;
  const double instructions = 2 + cost(anchor->body) + work.epilogue_cost();
  return size <= (work.finds_winner() ? 4 : 8) &&
         static_cast<double>(size) * instructions <= most_unrolled_instructions;
}

tiling best_shape(const nest& work, const tiling& base, const tiling_setting& setting) {
  const value anchor = work.anchor;
  const extent columns =
      base.column == no_loop ? 1 : flattened({base.column}, anchor->loops, setting.tile_rows);
  const extent most_width =
      std::min(widest_tile, base.lanes_on_reduction() ? 2 * columns - 1 : setting.machine.vectors(columns));
  std::optional<tiling> best;
  for (tiling tiles : row_choices(anchor, base)) {
    const cost_model model(work, tiles, setting);
    const extent most_height =
        std::min(tallest_tile, flattened(tiles.rows, anchor->loops, setting.tile_rows));
    for (tiles.height = 1; tiles.height <= most_height; ++tiles.height) {
      for (tiles.width = 1; tiles.width <= most_width && fits(work, tiles, setting.machine); ++tiles.width) {
        for (const bool columns_outermost : {false, true}) {
          tiles.columns_outermost = columns_outermost;
          tiles.cycles = model.cycles_per_row(tiles);
          if (!best || tiles.cycles < best->cycles) best = tiles;
        }
        if (tiles.lanes_on_reduction()) tiles.width = 2 * tiles.width - 1;
      }
    }
  }
  return *best;
}

tiling with_lanes(const nest& work, int lane, int column, const tiling_setting& setting) {
  const value anchor = work.anchor;
  tiling tiles{.column = column, .reduced = reduced_loops(anchor), .lane = lane};
  if (tiles.reduced.empty() || work.finds_winner()) return tiles;
  if (!sums_rows(anchor)) sort_long_innermost(tiles.reduced, anchor->loops);
  std::ranges::stable_partition(tiles.reduced, [&](int loop) { return anchor->loops[loop] == batch; });
  std::ranges::stable_partition(tiles.reduced, [&](int loop) { return loop != lane; });
  const extent innermost = flattened({tiles.reduced.back()}, anchor->loops, setting.tile_rows);
  const extent steps = tiles.lanes_on_reduction() ? setting.machine.vectors(innermost) : innermost;
  tiles.copies = std::clamp<extent>(steps / (setting.tile_rows == 1 ? 2 : 8), 1, 4);
  return tiles;
}

tiling best_sparse_shape(const nest& work, tiling tiles, const tiling_setting& setting) {
  const target& machine = setting.machine;
  // A run of the other factor must stay in the first cache.
  const auto run_bytes = static_cast<extent>(sizeof(float)) * sparse_factor::run * machine.lanes;
  const extent most_width = std::min({machine.vectors(work.anchor->loops[tiles.column]), widest_sparse_tile,
                                      static_cast<extent>(0.8 * machine.first_cache_bytes) / run_bytes});
  const auto rows = static_cast<std::size_t>(flattened(tiles.rows, work.anchor->loops, setting.tile_rows));
  tiles.height = std::clamp(static_cast<extent>(std::bit_ceil(rows)), machine.lanes, sparse_factor::run);
  tiles.columns_outermost = true;
  const cost_model model(work, tiles, setting);
  std::optional<tiling> best;
  for (tiles.width = 1; tiles.width <= most_width; ++tiles.width) {
    tiles.cycles = model.cycles_per_row(tiles);
    if (!best || tiles.cycles < best->cycles) best = tiles;
  }
  return *best;
}

/// The ways to skip the zeros of a factor that the rows index and the columns do not.
std::vector<tiling> sparse_tilings(const nest& work, const tiling& base, const tiling_setting& setting) {
  const value anchor = work.anchor;
  std::vector<tiling> found;
  if (!is_contraction(anchor) || base.column == no_loop || anchor->loops[base.column] == batch) return found;
  for (const int operand : {0, 1}) {
    const auto& [source, index, fill] = anchor->operands[operand];
    if (density(source) == 1 || mentions(index, base.column)) continue;
    for (tiling tiles : row_choices(anchor, base)) {
      const auto indexes_other = [&](int loop) {
        return mentions(anchor->operands[1 - operand].index, loop);
      };
      if (std::ranges::any_of(tiles.rows, indexes_other)) continue;
      for (const int loop : {tiles.reduced.back(), tiles.rows.size() == 1 ? tiles.rows[0] : no_loop}) {
        const int dimension = contiguous_dimension(index, loop);
        if (dimension == no_dimension || !index[dimension].plain_axis()) continue;
        tiles.sparse = {.operand = operand, .scanned_loop = loop};
        found.push_back(best_sparse_shape(work, tiles, setting));
      }
    }
  }
  return found;
}

}  // namespace

extent flattened(const std::vector<int>& loops, const extents& sizes, extent rows) {
  extent product = 1;
  for (const int loop : loops) product *= volume({&sizes[loop], 1}, rows);
  return product;
}

bool varies(const std::vector<int>& loops, const extents& sizes, extent tile_rows) {
  return flattened(loops, sizes, tile_rows) != flattened(loops, sizes);
}

bool holds_samples(const extents& shape) { return !shape.empty() && (shape[0] == batch || shape[0] == 1); }

void sort_long_innermost(std::vector<int>& axes, const extents& sizes) {
  constexpr extent long_enough = 12;
  std::ranges::stable_sort(axes, {}, [&](int axis) {
    return sizes[axis] < long_enough ? sizes[axis] : long_enough + std::ssize(sizes) - axis;
  });
}

int contiguous_dimension(const index_map& index, int loop) {
  int found = no_dimension;
  for (int i = 0; i < std::ssize(index); ++i) {
    const extent factor = index[i].coefficient(loop);
    if (factor == 0) continue;
    if (factor != 1 || found != no_dimension) return no_dimension;
    found = i;
  }
  return found;
}

int last_dimension(const extents& shape) {
  int last = static_cast<int>(shape.size()) - 1;
  while (last >= 0 && shape[last] == 1) --last;
  return last;
}

std::vector<demand> demands(const nest& work, const tiling& tiles) {
  std::vector<demand> found;
  const auto add = [&](const access& read, int loop) {
    if (!is_generated(read.source)) found.emplace_back(read.source, contiguous_dimension(read.index, loop));
  };
  if (const auto form = as_transform(work.anchor)) {
    add(work.anchor->operands[form->data], tiles.lane);
  } else {
    for (const access& read : work.anchor->operands) add(read, tiles.lane);
  }
  if (tiles.sparse) add(work.anchor->operands[tiles.sparse->operand], tiles.sparse->scanned_loop);
  for (const access& read : work.epilogue_reads()) add(read, tiles.column);
  return found;
}

int stored_dimension(const nest& work, const tiling& tiles) {
  const int dimension = contiguous_dimension(work.anchor->destination, tiles.column);
  return dimension != no_dimension ? dimension : last_dimension(work.anchor->shape);
}

std::vector<tiling> candidate_tilings(const nest& work, const tiling_setting& setting) {
  const value anchor = work.anchor;
  std::vector<int> columns = free_loops(anchor);
  if (columns.empty()) columns.push_back(no_loop);
  const bool joins_lanes = !work.finds_winner() && !as_transform(anchor);
  std::vector<tiling> found;
  for (const int column : columns) {
    std::vector<int> lanes = joins_lanes ? reduced_loops(anchor) : std::vector<int>{};
    lanes.push_back(column);
    for (const int lane : lanes)
      found.push_back(best_shape(work, with_lanes(work, lane, column, setting), setting));
    const double dense_cycles = found.back().cycles;
    for (const tiling& sparse : sparse_tilings(work, with_lanes(work, column, column, setting), setting)) {
      if (sparse.cycles < worthwhile_sparsity * dense_cycles) found.push_back(sparse);
    }
  }
  return found;
}

tiling copy_tiling(const nest& copy, int from, int to, const tiling_setting& setting) {
  const auto loop_of = [&](int dimension) {
    return dimension == no_dimension ? no_loop : *copy.anchor->destination[dimension].plain_axis();
  };
  tiling tiles{.column = loop_of(from), .lane = loop_of(from)};
  if (from == to) return best_shape(copy, tiles, setting);
  tiles.transposes = true;
  tiles.rows = {loop_of(to)};
  tiles.height = setting.machine.lanes;
  tiles.outer = free_loops(copy.anchor);
  std::erase_if(tiles.outer, [&](int loop) { return loop == tiles.column || loop == tiles.rows[0]; });
  tiles.cycles = transposing_cycles(copy.anchor->shape, from, to, setting);
  return tiles;
}

}  // namespace ingot::schedule
