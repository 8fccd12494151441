#include "schedule/caches.hpp"

#include <algorithm>
#include <set>

#include "ir/patterns.hpp"

namespace ingot::schedule {
namespace {

using namespace ir;

/// With more blocks than this to a column, the wait for its weights hardly shows.
constexpr extent most_streaming_blocks = 24;

double weight_bytes(const program& scheduled) {
  std::set<buffer_handle> weights;
  for (const stage& current : scheduled.stages) {
    for (const group& steps : current.per_tile) {
      for (const step& s : steps.steps) {
        for (const auto& read : s.reads) weights.insert(read.second);
      }
    }
  }
  double bytes = 0;
  for (const buffer_handle& memory : weights)
    bytes += has_batch(memory->tensor) ? 0 : 4. * static_cast<double>(memory->form.size);
  return bytes;
}

void block_for_cache(group& alone, const tiling_setting& setting) {
  const auto& [work, tiles, reads, writes] = alone.steps[0];
  const cut_along inner = tiles.columns_outermost ? cut_along::rows : cut_along::columns;
  const std::vector<int> loops = cut_loops(tiles, inner);
  const extent length = flattened(loops, work.anchor->loops, setting.tile_rows);
  const extent unit = cut_unit(tiles, inner, setting.machine);
  const auto most = static_cast<extent>(setting.machine.second_cache_bytes / 2 / sizeof(float));
  for (const access& operand : work.anchor->operands) {
    if (loops.empty() || !mentions(operand.index, loops.back())) continue;
    const extent floats = std::min(length * flattened(tiles.reduced, work.anchor->loops, setting.tile_rows),
                                   volume(operand.source->shape, setting.tile_rows));
    // Each band reads the other operand again, so it must be several blocks long.
    const extent band = std::max(round_up(divide_up(length, divide_up(floats, most)), unit), 8 * unit);
    if (band < length) std::tie(alone.cut, alone.unit, alone.band) = std::tuple(inner, unit, band);
  }
}

void stream_weights(step& s, extent rows) {
  tiling& tiles = s.tiles;
  const extent blocks = divide_up(rows, tiles.height);
  if (tiles.lanes_on_reduction() || (blocks < 2 && !tiles.sparse) || blocks > most_streaming_blocks) return;
  for (int position = 0; position < 2; ++position) {
    const auto& [source, index, fill] = s.work.anchor->operands[position];
    const int dimension = contiguous_dimension(index, tiles.column);
    if (dimension != no_dimension && !has_batch(source) && !is_generated(source) &&
        s.reads.at({source, dimension})->form.panel != 0) {
      tiles.streamed = position;
      tiles.columns_outermost = true;
    }
  }
}

}  // namespace

bool weights_stay(const program& scheduled, const target& machine) {
  return weight_bytes(scheduled) <= machine.second_cache_bytes;
}

void fit_caches(program& scheduled, const target& machine) {
  const bool streams = !weights_stay(scheduled, machine);
  for (stage& current : scheduled.stages) {
    for (group& steps : current.per_tile) {
      for (step& s : steps.steps) {
        if (!is_contraction(s.work.anchor)) continue;
        if (steps.steps.size() == 1 && is_assigned(s.work.anchor))
          block_for_cache(steps, {machine, scheduled.tile_rows});
        const bool in_bands = steps.band != 0 && steps.cut == cut_along::rows;
        if (streams && (s.tiles.columns_outermost || steps.band == 0))
          stream_weights(
              s, in_bands ? steps.band : flattened(s.tiles.rows, s.work.anchor->loops, scheduled.tile_rows));
      }
    }
  }
}

}  // namespace ingot::schedule
