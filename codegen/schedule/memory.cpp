#include "schedule/memory.hpp"

#include <algorithm>
#include <limits>

namespace ingot::schedule {
namespace {

/// Times count groups.
struct life {
  buffer_handle memory;
  std::size_t stage;
  int first, last;

  [[nodiscard]] extent size() const { return ir::round_up(memory->form.size, line); }
};

/// Also gives each buffer its region.
std::vector<life> lives_of(const program& scheduled) {
  std::vector<life> lives;
  int time = 0;
  for (std::size_t number = 0; number < scheduled.stages.size(); ++number) {
    const stage& current = scheduled.stages[number];
    const int start = time;
    const int end = start + static_cast<int>(current.before.size() + current.per_tile.size());
    const auto touch = [&](const buffer_handle& memory, bool in_tile) {
      if (memory->place < region::shared) return;
      auto found = std::ranges::find(lives, memory, &life::memory);
      if (found == lives.end()) found = lives.insert(found, {memory, number, time, time});
      found->last = std::max(found->last, time);
      if (scheduled.revised_axes != 0 && memory->band_stride == 0) {
        memory->place = region::shared;
        *found = {memory, number, 0, std::numeric_limits<int>::max()};  // until the next call
        return;
      }
      if (ir::has_batch(memory->tensor)) {
        if (found->stage != number) memory->place = region::kept;
        return;
      }
      memory->place = region::shared;
      if (in_tile) *found = {memory, number, std::min(found->first, start), end};  // every tile needs it
    };
    for (const std::vector<group>* list : {&current.before, &current.per_tile}) {
      for (const group& steps : *list) {
        for (const step& s : steps.steps) {
          for (const auto& read : s.reads) touch(read.second, list == &current.per_tile);
          for (const auto& write : s.writes) touch(write.second, list == &current.per_tile);
        }
        ++time;
      }
    }
  }
  return lives;
}

/// Largest first, each at the lowest offset that is free for its whole life. Returns the size of the region.
extent pack(std::vector<life> lives, region place) {
  std::erase_if(lives, [&](const life& l) { return l.memory->place != place; });
  std::ranges::stable_sort(lives, std::greater{}, &life::size);
  std::vector<life> placed;
  extent total = 0;
  for (const life& next : lives) {
    extent& offset = next.memory->offset;
    for (const life& other : placed) {
      if (other.last < next.first || next.last < other.first) continue;
      if (offset + next.size() <= other.memory->offset) break;
      offset = std::max(offset, other.memory->offset + other.size());
    }
    placed.insert(
        std::ranges::upper_bound(placed, offset, {}, [](const life& l) { return l.memory->offset; }), next);
    total = std::max(total, offset + next.size());
  }
  return total;
}

}  // namespace

void plan_memory(program& scheduled) {
  const std::vector<life> lives = lives_of(scheduled);
  scheduled.shared = pack(lives, region::shared);
  scheduled.scratch = pack(lives, region::scratch);
  scheduled.kept = pack(lives, region::kept);
  scheduled.positions_offset = scheduled.shared;
  for (stage& current : scheduled.stages) {
    for (const group& steps : current.per_tile) {
      if (!steps.is_listed()) continue;
      const extent floats =
          2 * scheduled.tile_rows * ir::volume(steps.changes->blocks);  // of 64-bit positions
      scheduled.shared = std::max(scheduled.shared, scheduled.positions_offset + ir::round_up(floats, line));
    }
    for (const buffer_handle& sum : current.sums) {
      sum->partial_offset = current.partial;
      current.partial += ir::round_up(sum->form.size, line);
    }
    scheduled.partial = std::max(scheduled.partial, current.partial);
  }
}

}  // namespace ingot::schedule
