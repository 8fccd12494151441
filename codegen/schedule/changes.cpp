#include "schedule/changes.hpp"

#include <algorithm>
#include <set>

#include "ir/patterns.hpp"

namespace ingot::schedule {
namespace {

using namespace ir;

/// Positions follow the batch and the channels.
constexpr std::size_t first_axis = 2;

/// For each axis of the result, the loop that moves along it in the longest steps.
std::optional<std::vector<int>> position_loops(value anchor, std::size_t rank) {
  if (!has_batch(anchor) || anchor->shape.size() != rank || !is_assigned(anchor)) return {};
  std::vector<int> loops;
  for (const affine& place : std::span(anchor->destination).subspan(first_axis)) {
    if (place.terms.empty() || place.offset != 0 || (place.terms.size() > 1 && !as_transform(anchor)))
      return {};
    loops.push_back(
        std::ranges::max_element(place.terms, {}, [](const auto& term) { return term.second; })->first);
  }
  return loops;
}

/// What one position of the result reads at `index`, where `loop` steps over blocks of `block` positions. A
/// block of Winograd's reads just what its positions would read one by one.
std::optional<window> window_at(affine index, int loop, extent block, const extents& loops) {
  const extent factor = index.coefficient(loop);
  if (factor <= 0 || factor % block != 0) return {};
  index.terms.erase(loop);
  const auto [first, last] = range(index, loops);
  return window{.stride = factor / block, .first = first, .last = last - (block - 1)};
}

class follower {
 public:
  explicit follower(std::size_t rank) : rank_(rank) {}

  void follow(group& steps) {
    const value result = steps.steps.back().work.anchor;
    const auto loops = position_loops(result, rank_);
    if (!loops) return;
    reach found;
    for (std::size_t axis = 0; axis < loops->size(); ++axis) {
      found.block.at(axis) = result->destination[first_axis + axis].coefficient((*loops)[axis]);
      found.blocks.at(axis) = result->loops[(*loops)[axis]];
    }
    std::vector<int> rows = *loops;
    rows.insert(rows.begin(), *batch_loop(result));
    const tiling& tiles = steps.steps.back().tiles;
    found.listed = tiles.rows == rows && !tiles.transposes;
    if (steps.steps.size() > 1 && !found.listed) return;

    for (const step& s : steps.steps) {
      const bool is_last = &s == &steps.steps.back();
      if (!is_last && s.tiles.rows.size() != rows.size()) return;
      if (!add_reads(s, is_last ? rows : s.tiles.rows, found)) return;
    }
    if (found.sources.empty()) return;
    for (const auto& write : steps.steps.back().writes) followed_.insert(write.second);
    if (found.listed && steps.cut != cut_along::rows) {
      steps.cut = cut_along::rows;
      steps.unit = tiles.height;
      steps.band = 0;
    }
    steps.changes = std::move(found);
  }

 private:
  bool add_reads(const step& s, const std::vector<int>& rows, reach& found) const {
    std::vector<access> reads = s.work.epilogue_reads();
    reads.insert(reads.end(), s.work.anchor->operands.begin(), s.work.anchor->operands.end());
    for (const auto& [need, memory] : s.reads) {
      if (!has_batch(need.first) || memory->band_stride != 0) continue;
      if (memory->place != region::argument && !followed_.contains(memory)) return false;
      for (const access& read : reads) {
        if (read.source != need.first) continue;
        reach::source next{.memory = memory};
        for (std::size_t axis = 0; axis + first_axis < rank_; ++axis) {
          const auto along = window_at(read.index[first_axis + axis], rows[1 + axis], found.block.at(axis),
                                       s.work.anchor->loops);
          if (!along) return false;
          next.windows.at(axis) = *along;
        }
        found.sources.push_back(std::move(next));
      }
    }
    return true;
  }

  std::size_t rank_;
  std::set<buffer_handle> followed_;
};

}  // namespace

void follow_changes(program& scheduled) {
  follower walk(first_axis + scheduled.revised_axes);
  for (stage& current : scheduled.stages) {
    for (group& steps : current.per_tile) walk.follow(steps);
  }
  scheduled.rows_to_spread = scheduled.tile_rows;  // so that the rows stay one tile
}

}  // namespace ingot::schedule
