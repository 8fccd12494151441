#include "schedule/cost_model.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "ir/patterns.hpp"
#include "schedule/density.hpp"
#include "schedule/layout.hpp"

namespace ingot::schedule {
namespace {

using namespace ir;

constexpr double latency = 4;
constexpr double issue_width = 4.5;
constexpr double call_cycles = 10;

double real(extent count) { return static_cast<double>(count); }

template <class Cycles>
double average_per_row(const tiling_setting& setting, Cycles cycles_for) {
  const extent tile_rows = setting.tile_rows;
  // A tile is short where a row is much work, and there a few rows are a likely batch.
  const std::array<std::pair<extent, double>, 3> small_batches = {
      {{std::min<extent>(32, (tile_rows + 1) / 2), 0.3}, {11, 0.05}, {3, tile_rows <= 64 ? 0.2 : 0.01}}};
  double total = cycles_for(tile_rows) / real(tile_rows);
  double weights = 1;
  for (const auto [rows, weight] : small_batches) {
    if (rows >= tile_rows || setting.always_full) continue;
    total += weight * cycles_for(rows) / real(rows);
    weights += weight;
  }
  return total / weights;
}

double access_cycles(const index_map& index, const extents& shape, const extents& loops, int lane,
                     const target& machine) {
  const double guard = in_range(index, loops, shape) ? 0 : 0.5;
  if (!mentions(index, lane)) return 0.5 + guard;
  const int dimension = contiguous_dimension(index, lane);
  if (dimension == no_dimension) return (1.5 + guard) * real(machine.lanes) + 10;
  if (!in_range(index[dimension], loops, shape[dimension])) return 4;
  return (index[dimension].plain_axis() ? 0.5 : 1) + guard;
}

/// Equal pieces into which kernels/tile.hpp cuts a span.
struct pieces {
  extent size, count;
};

std::array<pieces, 2> cut(extent total, extent size, extent small, bool varies) {
  const extent rest = total % size;
  return {{{size, total / size},
           varies ? pieces{small, divide_up(rest, small)} : pieces{rest, rest > 0 ? 1 : 0}}};
}

/// Large weights are laid out, and prefetched, for columns in the lanes. Any other tile takes a little of
/// each panel, and past a few dozen panels the processor no longer follows it.
double crossing_slowdown(value anchor, const access& operand, const tiling& roles, const target& machine) {
  const extents& shape = operand.source->shape;
  if (is_generated(operand.source) || !outgrows_first_cache(shape, machine) ||
      (!roles.lanes_on_reduction() && mentions(operand.index, roles.lane)))
    return 1;
  const extent depth = flattened(roles.reduced, anchor->loops);
  const bool is_scattered = depth > 32 * line && volume(shape) > line * depth &&
                            4 * real(volume(shape)) > machine.second_cache_bytes;
  return is_scattered ? 3 : 1.15;
}

std::vector<int> column_loops(const tiling& tiles) {
  return tiles.column == no_loop ? std::vector<int>{} : std::vector{tiles.column};
}

}  // namespace

cost_model::cost_model(const nest& work, const tiling& roles, const tiling_setting& setting)
    : anchor_(work.anchor),
      setting_(setting),
      stores_panels_(outgrows_first_cache(anchor_->shape, setting.machine)) {
  const extents& loops = anchor_->loops;
  const auto describe = [&](const access& operand, int lane) {
    const auto is_named = [&](int loop) { return mentions(operand.index, loop); };
    const double generating = operand.source->kind == op::noise ? 10 : 1;
    return read{.operand = nullptr,
                .along_rows = std::ranges::any_of(roles.rows, is_named),
                .along_columns = is_named(roles.column),
                .cycles = is_generated(operand.source) ? generating
                                                       : access_cycles(operand.index, operand.source->shape,
                                                                       loops, lane, setting.machine)};
  };
  for (const access& operand : anchor_->operands) {
    term_reads_.push_back(describe(operand, roles.lane));
    term_reads_.back().operand = &operand;
    slowdown_ = std::max(slowdown_, crossing_slowdown(anchor_, operand, roles, setting.machine));
    // Flattened rows are free only if they are consecutive in memory.
    decodes_rows_ |= roles.rows.size() > 1 && term_reads_.back().along_rows &&
                     !std::ranges::all_of(roles.rows, [&](int loop) {
                       return std::ranges::count(operand.index, axis(loop)) > 0;
                     });
  }
  for (const access& operand : work.epilogue_reads())
    epilogue_reads_.push_back(describe(operand, roles.column));

  if (roles.sparse) density_ = density(anchor_->operands[roles.sparse->operand].source);
  const bool fuses_add = anchor_->body->op == scalar_op::multiply || roles.reduced.empty();
  term_operations_ = cost(anchor_->body) + (anchor_->combine != combiner::sum ? 4 : fuses_add ? 0 : 1);
  epilogue_operations_ = work.epilogue_cost();
  store_cycles_ = 2 *
                  access_cycles(anchor_->destination, anchor_->shape, loops, roles.column, setting.machine) *
                  real(std::ssize(work.stored)) * (is_assigned(anchor_) && !sums_rows(anchor_) ? 1 : 1.5);
  if (const auto form = as_transform(anchor_)) {
    term_reads_ = {term_reads_[form->data]};
    term_operations_ = 3 * real(std::ssize(form->matrices));
    for (const axis_matrix& matrix : form->matrices) repeats_ *= real(loops[matrix.to_loop]);
  }
}

// Each step loads a broadcast, and a vector for each product. Each run ends in a mispredicted branch, and its
// first rows wait for the other factor.
double cost_model::sparse_tile_cycles(const tiling& tiles, extent height, extent width, extent rows) const {
  constexpr double misprediction = 15;
  const extent innermost = flattened({tiles.reduced.back()}, anchor_->loops, rows);
  const double steps = real(flattened(tiles.reduced, anchor_->loops, rows));
  const double runs = steps / real(innermost) * real(divide_up(innermost, sparse_factor::run));
  const double step =
      density_ * std::max(latency, 0.55 * real(width + 1)) + 1.5 / real(setting_.machine.lanes);
  const double finishing = real(width) * (epilogue_operations_ / 2 + store_cycles_ + 2) + 8;
  const double waiting = steps * real(width * setting_.machine.lanes) / 8;
  return real(height) * (steps * step + runs * (misprediction + real(width)) + finishing) + waiting;
}

double cost_model::tile_cycles(const tiling& tiles, extent height, extent width, extent rows) const {
  if (tiles.sparse) return sparse_tile_cycles(tiles, height, width, rows);
  const auto loading = [&](const std::vector<read>& reads, extent across) {
    double total = 0;
    for (const read& r : reads)
      total += r.cycles * real((r.along_rows ? height : 1) * (r.along_columns ? across : 1));
    return total;
  };
  const double size = real(height * width);
  const double operations = size * term_operations_;
  const double loads = loading(term_reads_, width);
  const double copies =
      real(std::clamp<extent>(height == 1 ? divide_up(8, width) : 8 / (height * width), 1, tiles.copies));
  const double chain = tiles.reduced.empty() || repeats_ > 1 ? 0 : latency / copies;
  const double issuing = std::max({operations / 2, loads, chain, (operations + 2 * loads + 2) / issue_width});
  const double step = (issuing + 0.03 * loads) * slowdown_;

  const extent innermost =
      tiles.reduced.empty() ? 1 : flattened({tiles.reduced.back()}, anchor_->loops, rows);
  const double runs = real(flattened(tiles.reduced, anchor_->loops, rows) / innermost);
  const double steps = real(tiles.lanes_on_reduction() ? setting_.machine.vectors(innermost) : innermost);

  const extent vectors = tiles.lanes_on_reduction() ? 1 : width;
  const double results = real(height * vectors);
  // Large weights are written in order only by going down each panel in turn.
  const double storing = store_cycles_ * (stores_panels_ && !tiles.columns_outermost ? 3 : 1);
  double finishing =
      repeats_ * (results * (epilogue_operations_ / 2 + storing) + loading(epilogue_reads_, vectors));
  if (tiles.lanes_on_reduction()) {
    finishing +=
        2 * real(height) * (real(width) - 1 + std::log2(real(setting_.machine.lanes) / real(width))) + 10;
  }
  const bool straddles =
      decodes_rows_ && flattened({tiles.rows.back()}, anchor_->loops, rows) % tiles.height != 0;
  const double addressing = !decodes_rows_ ? 0 : straddles ? real(height) * (4 + (height > 8 ? runs : 0)) : 4;
  return runs * (steps * step + (tiles.reduced.empty() ? 0 : 2)) + finishing + addressing + 2;
}

// An operand that only one side of the grid indexes is read again for each block of the other side, and for
// each turn of an outer loop that does not index it.
double cost_model::reread_cycles(const tiling& tiles, double row_blocks, double column_blocks,
                                 extent rows) const {
  double total = 0;
  for (const read& r : term_reads_) {
    if (is_generated(r.operand->source)) continue;
    std::vector<int> loops = tiles.rows;
    loops.insert(loops.end(), tiles.reduced.begin(), tiles.reduced.end());
    loops.push_back(tiles.column);
    std::erase_if(loops, [&](int loop) { return !mentions(r.operand->index, loop); });
    const double touched = 4 * real(flattened(loops, anchor_->loops, rows));
    const double bytes = std::min(touched, 4 * real(volume(r.operand->source->shape, rows)));
    if (!tiles.outer.empty() && !mentions(r.operand->index, tiles.outer.back()))
      total += bytes * setting_.machine.cycles_per_byte(bytes);
    if (r.along_rows == r.along_columns) continue;
    const double own_blocks = r.along_rows ? row_blocks : column_blocks;
    const double other_blocks = r.along_rows ? column_blocks : row_blocks;
    const double resident =
        r.along_columns == tiles.columns_outermost ? std::min(bytes, touched / own_blocks) : bytes;
    total += bytes * (other_blocks - 1) * setting_.machine.cycles_per_byte(resident);
  }
  return total;
}

double cost_model::cycles(const tiling& tiles, extent rows) const {
  const extent grid_rows = flattened(tiles.rows, anchor_->loops, rows);
  const extent columns = flattened(column_loops(tiles), anchor_->loops, rows);
  const extent units = tiles.lanes_on_reduction() ? columns : setting_.machine.vectors(columns);
  const auto down = cut(grid_rows, tiles.height, (tiles.height + 2) / 3,
                        !tiles.sparse && varies(tiles.rows, anchor_->loops, setting_.tile_rows));
  const auto across =
      cut(units, tiles.width, 1, varies(column_loops(tiles), anchor_->loops, setting_.tile_rows));
  double computing = 0;
  for (const pieces& high : down) {
    for (const pieces& wide : across) {
      if (high.count * wide.count > 0)
        computing += real(high.count * wide.count) * tile_cycles(tiles, high.size, wide.size, rows);
    }
  }
  const double traffic = reread_cycles(tiles, real(down[0].count + down[1].count),
                                       real(across[0].count + across[1].count), rows);
  const double overlapped = std::max(computing, traffic) + 0.2 * std::min(computing, traffic);
  return real(flattened(tiles.outer, anchor_->loops, rows)) * overlapped + call_cycles;
}

double cost_model::cycles_per_row(const tiling& tiles) const {
  const double code_size =
      1 + real((tiles.sparse ? 1 : tiles.height) * tiles.width) * (tiles.reduced.empty() ? 0.02 : 0.0005);
  return code_size * average_per_row(setting_, [&](extent rows) { return cycles(tiles, rows); });
}

double transposing_cycles(const extents& shape, int from, int to, const tiling_setting& setting) {
  const target& machine = setting.machine;
  return average_per_row(setting, [&](extent rows) {
    const extent read = volume({&shape[from], 1}, rows);
    const extent written = volume({&shape[to], 1}, rows);
    const extent squares =
        machine.vectors(read) * machine.vectors(written) * (volume(shape, rows) / (read * written));
    const double lanes = real(machine.lanes);
    const double stores = real(std::min(read, machine.lanes));
    const double bytes = 2 * 4 * real(volume(shape, rows));
    return real(squares) * (0.35 * (lanes + stores) * std::log2(lanes) + 0.5 * lanes + stores) + call_cycles +
           bytes * machine.cycles_per_byte(bytes);
  });
}

double updating_cycles(const extents& shape, int lane_dimension, const tiling_setting& setting) {
  constexpr double adam_vector = 16;
  const extent vectors = setting.machine.vectors(internal_layout(shape, lane_dimension, setting).size);
  return average_per_row(setting, [&](extent) { return adam_vector * real(vectors); });
}

}  // namespace ingot::schedule
