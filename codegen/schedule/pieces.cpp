#include "schedule/pieces.hpp"

#include <algorithm>
#include <numeric>

#include "ir/patterns.hpp"

namespace ingot::schedule {
namespace {

using namespace ir;

/// Below this, waking and joining the workers costs more than they save.
constexpr double cycles_worth_sharing = 12000;

/// Whether the first dimensions of `index` are the step's row loops: one position of the tensor for each row.
bool follows_rows(const step& s, const index_map& index, const buffer& memory) {
  const std::vector<int>& rows = s.tiles.rows;
  if (rows.size() < 2 || s.tiles.transposes || memory.form.lane_dimension <= 0) return false;
  std::size_t matched = 0;
  for (int i = 0; i < std::ssize(index) && matched < rows.size(); ++i) {
    const extent size = memory.tensor->shape[i];
    if (size == 1 || i == memory.form.lane_dimension) continue;
    if (index[i] != axis(rows[matched]) || size != s.work.anchor->loops[rows[matched++]]) return false;
  }
  return matched == rows.size() && has_batch(memory.tensor);
}

extent positions(const step& s) { return flattened(s.tiles.rows, s.work.anchor->loops); }

/// The buffer that `producer` hands to `consumer` position by position, if that is all that it stores.
buffer_handle handed_over(const step& producer, const step& consumer,
                          const std::map<buffer_handle, int>& uses) {
  const buffer_handle memory = producer.writes.begin()->second;
  if (producer.writes.size() != 1 || memory->place != region::scratch || !is_assigned(producer.work.anchor) ||
      !follows_rows(producer, producer.work.anchor->destination, *memory) ||
      positions(producer) != positions(consumer)) {
    return nullptr;
  }
  std::vector<access> reads = consumer.work.epilogue_reads();
  reads.insert(reads.end(), consumer.work.anchor->operands.begin(), consumer.work.anchor->operands.end());
  std::erase_if(reads, [&](const access& read) { return read.source != memory->tensor; });
  const auto is_followed = [&](const access& read) { return follows_rows(consumer, read.index, *memory); };
  const auto is_memory = [&](const auto& entry) { return entry.second == memory; };
  const bool is_private = uses.at(memory) == std::ranges::count_if(consumer.reads, is_memory);
  return is_private && std::ranges::all_of(reads, is_followed) ? memory : nullptr;
}

/// A band's intermediates should fit the cache, but it must be long enough to pay for reading the weights
/// again.
extent band_length(const group& chain, double intermediate_bytes, const target& machine) {
  double weight_bytes = 0;
  for (const step& s : chain.steps) {
    for (const auto& [need, memory] : s.reads) {
      if (!has_batch(need.first)) weight_bytes += 4. * static_cast<double>(memory->form.size);
    }
  }
  const double bytes = std::max(machine.second_cache_bytes / 4,
                                weight_bytes * (weight_bytes < machine.second_cache_bytes ? 0.5 : 1));
  return round_up(std::max<extent>(static_cast<extent>(bytes / intermediate_bytes), 1), chain.unit);
}

/// Turns a chain into one banded group: `always`, or if a whole tile is well over a band.
void emit_chain(group chain, const std::vector<buffer_handle>& links, bool always,
                const tiling_setting& setting, std::vector<group>& out) {
  const extent total = positions(chain.steps[0]) * setting.tile_rows;
  double intermediate_bytes = 0;
  for (const buffer_handle& link : links)
    intermediate_bytes += 4. * static_cast<double>(link->form.size) / static_cast<double>(total);
  for (const step& s : chain.steps) chain.unit = std::lcm(chain.unit, s.tiles.height);
  if (!links.empty())
    chain.band =
        std::min(band_length(chain, intermediate_bytes, setting.machine), round_up(total, chain.unit));
  if (links.empty() || (!always && 3 * chain.band > 2 * total)) {
    for (step& s : chain.steps) out.push_back({.steps = {std::move(s)}});
    return;
  }
  for (const buffer_handle& link : links) {
    link->band_stride = link->form.size / total;
    link->form.size = link->band_stride * chain.band;
  }
  chain.cut = cut_along::rows;
  out.push_back(std::move(chain));
}

double cycles(const group& steps) {
  double total = 0;
  for (const step& s : steps.steps) total += s.tiles.cycles;
  return total;
}

/// Cuts so that workers read different parts of the largest operand, if that gives enough pieces.
void choose_cut(group& alone, const tiling_setting& setting) {
  const auto& [work, tiles, reads, writes] = alone.steps[0];

  double best = 0;
  for (const cut_along cut : {cut_along::outer, cut_along::rows, cut_along::columns}) {
    const extent unit = cut_unit(tiles, cut, setting.machine);
    const std::vector<int> loops = cut_loops(tiles, cut);
    const extent count = flattened(loops, work.anchor->loops, setting.tile_rows) / unit;
    if (count < 2) continue;
    double score = 1;
    for (const auto& [source, index, fill] : work.anchor->operands) {
      if (mentions(index, loops[0])) score += static_cast<double>(volume(source->shape, setting.tile_rows));
    }
    score *= count % 2 == 0 || count > 8 ? 1 : 1e-3;
    if (score > best) std::tie(best, alone.cut, alone.unit) = std::tuple(score, cut, unit);
  }
}

}  // namespace

void form_bands(program& scheduled, const target& machine) {
  std::map<buffer_handle, int> uses;
  for (const stage& current : scheduled.stages) {
    for (const group& alone : current.per_tile) {
      for (const auto& read : alone.steps[0].reads) ++uses[read.second];
    }
  }
  for (stage& current : scheduled.stages) {
    std::vector<group> singles = std::exchange(current.per_tile, {});
    for (auto next = singles.begin(); next != singles.end();) {
      group chain = std::move(*next++);
      std::vector<buffer_handle> links;
      while (next != singles.end()) {
        const buffer_handle link = handed_over(chain.steps.back(), next->steps[0], uses);
        if (!link) break;
        links.push_back(link);
        chain.steps.push_back(std::move(next++->steps[0]));
      }
      emit_chain(std::move(chain), links, scheduled.revised_axes != 0, {machine, scheduled.tile_rows},
                 current.per_tile);
    }
  }
}

void share_work(program& scheduled, const target& machine) {
  double shared_cycles = 0;
  for (stage& current : scheduled.stages) {
    for (std::vector<group>* list : {&current.before, &current.per_tile}) {
      for (group& steps : *list) {
        scheduled.cycles_per_row += cycles(steps);
        if (cycles(steps) * static_cast<double>(scheduled.tile_rows) < cycles_worth_sharing ||
            !is_injective(steps.steps.back().work.anchor)) {
          continue;
        }
        if (steps.band == 0) choose_cut(steps, {machine, scheduled.tile_rows});
        steps.parallel = steps.cut != cut_along::nothing;
        if (steps.parallel) shared_cycles += cycles(steps);
      }
    }
  }
  scheduled.row_unit = scheduled.tile_rows >= 2 * machine.lanes ? machine.lanes : 1;
  const bool nests_share_well = shared_cycles > 0.9 * scheduled.cycles_per_row;
  scheduled.rows_to_spread = std::max(scheduled.row_unit, nests_share_well ? scheduled.tile_rows * 3 / 4 : 1);
}

}  // namespace ingot::schedule
