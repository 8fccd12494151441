// Running a kernel's stages: rows cut into tiles, tiles or nests shared among workers, and partial sums
// added in a fixed order.
#pragma once

#include <ingot/table.h>

#include <ingot/kernels/denormals.hpp>

namespace ingot::kernels::INGOT_TARGET {

/// What the generator decided for one kernel. Sizes are in floats, and multiples of 16.
struct plan {
  index tile_rows;       ///< the most rows in a tile
  index row_unit;        ///< tiles but the last are a multiple of this
  index rows_to_spread;  ///< with fewer rows for each worker, workers share nests instead of tiles
  index shared;          ///< once: tensors that have no rows
  index scratch;         ///< for each worker: tensors that live within a stage
  index partial;         ///< for each worker but the first: its part of the sums over rows
  index kept;            ///< for each tile: tensors that cross stages
};

template <const plan& Plan>
constexpr std::size_t workspace_size(std::size_t rows, std::size_t workers) {
  const auto others = static_cast<index>(workers) - 1;
  const index tiles = divide_up(static_cast<index>(rows), Plan.tile_rows) + others;
  return sizeof(float) *
         (Plan.shared + Plan.scratch + others * (Plan.scratch + Plan.partial) + tiles * Plan.kept);
}

/// For a kernel that follows one plan up to `Few` rows and another past that.
template <const plan& FewRows, std::size_t Few, const plan& MoreRows>
constexpr std::size_t workspace_size(std::size_t rows, std::size_t workers) {
  const std::size_t few = workspace_size<FewRows>(rows < Few ? rows : Few, workers);
  const std::size_t more = rows > Few ? workspace_size<MoreRows>(rows, workers) : 0;
  return few > more ? few : more;
}

/// A kernel that another source file defines, as a constant that a table can hold.
template <const ingot_kernel* Kernels, std::size_t Number>
constexpr ingot_kernel forwarded(double cycles_per_row) {
  return {[](const ingot_call* call) { Kernels[Number].run(call); },
          [](std::size_t rows, std::size_t workers) { return Kernels[Number].workspace_size(rows, workers); },
          cycles_per_row};
}

INGOT_INLINE void clear(float* values, index count) { __builtin_memset(values, 0, count * sizeof(float)); }

/// Calls `work(worker)` for each of the team's workers, with denormals flushed.
template <class Work>
[[gnu::noinline]] void on_team(const ingot_team& team, Work work) {
  const auto trampoline = [](void* data, std::size_t worker) {
    const flush_denormals mode;
    (*static_cast<Work*>(data))(static_cast<index>(worker));
  };
  team.run(team.context, team.workers, trampoline, &work);
}

inline constexpr index unlimited = index{1} << 40;

/// Where a run of nests executes: on one tile of rows, or between stages on none.
struct frame {
  index first_row = 0, rows = 0;
  float* scratch = nullptr;
  float* kept = nullptr;
  float* partial = nullptr;          ///< null for the first worker, which adds to the sums themselves
  const ingot_team* team = nullptr;  ///< set when workers share each nest
  index worker_stride = 0;           ///< from one worker's scratch to the next's

  /// Where this worker adds its part of `sum`.
  [[nodiscard]] INGOT_INLINE float* part_of(float* sum, index offset) const {
    return partial == nullptr ? sum : partial + offset;
  }

  [[nodiscard]] INGOT_INLINE frame alone() const { return {.scratch = scratch}; }

  /// Calls `work(first, last, scratch)` on pieces of 0 to `count` that start at multiples of `unit` and are
  /// at most `most` long, with the scratch of the worker that runs each.
  template <class Work>
  INGOT_INLINE void share(index count, index unit, index most, Work work) const {
    const auto run = [&](index first, index last, float* own) {
      for (; first < last; first += most) work(first, smaller(first + most, last), own);
    };
    if (team == nullptr) return run(0, count, scratch);
    on_team(*team, [&](index worker) {
      const auto start = [&](index w) {
        return divide_up(count, unit) * w / static_cast<index>(team->workers) * unit;
      };
      run(start(worker), smaller(start(worker + 1), count), scratch + worker * worker_stride);
    });
  }
};

/// One call of a kernel.
template <const plan& Plan>
class execution {
 public:
  INGOT_INLINE explicit execution(const ingot_call& call)
      : call_(call),
        rows_(static_cast<index>(call.rows)),
        workers_(call.team ? static_cast<index>(call.team->workers) : 1) {}

  [[nodiscard]] INGOT_INLINE float* shared() const { return static_cast<float*>(call_.workspace); }

  /// The place of this call's first row in the whole batch.
  [[nodiscard]] INGOT_INLINE index row_offset() const {
    return call_.share ? static_cast<index>(call_.share->first_row) : 0;
  }

  [[nodiscard]] INGOT_INLINE float row_count() const {
    return static_cast<float>(larger(call_.share ? static_cast<index>(call_.share->total_rows) : rows_, 1));
  }

  /// Calls `body(frame)`, for nests that have no rows.
  template <class Body>
  INGOT_INLINE void once(Body body) const {
    body(for_all_workers());
  }

  /// Calls `body(frame)` for each tile. The stage's sums take the first `partial` floats of `Plan.partial`.
  template <class Body>
  INGOT_INLINE void stage(index partial, Body body) const {
    if (spreads_tiles()) return spread(partial, body);
    frame tile = for_all_workers();
    tile.kept = kept();
    for (; tile.first_row < rows_; tile.first_row += Plan.tile_rows, tile.kept += Plan.kept) {
      tile.rows = smaller(rows_ - tile.first_row, Plan.tile_rows);
      body(tile);
    }
  }

  /// Completes a sum over rows, after its stage: adds the other workers' parts, then the other shares'.
  INGOT_INLINE void total(float* sum, index offset, index count) const {
    if (workers_ > 1 || call_.share) gather_total(sum, offset, count);
  }

 private:
  static constexpr index worker_stride = Plan.scratch + Plan.partial;
  static constexpr index floats_worth_sharing = 1 << 15;

  [[gnu::noinline]] void gather_total(float* sum, index offset, index count) const {
    if (spreads_tiles()) {
      const auto add_parts = [&](index first, index last, float* /*scratch*/) {
        for (index worker = 1; worker < workers_; ++worker) {
          const float* part = scratch(worker) - Plan.partial + offset;
          for (index at = first; at < last; at += lanes) {
            const lane_range some = first_lanes(smaller(last - at, lanes));
            add_to(sum + at, load(part + at, some), some);
          }
        }
      };
      (count < floats_worth_sharing ? frame{} : for_all_workers()).share(count, 16, count, add_parts);
    }
    if (call_.share) call_.share->sum(call_.share->context, sum, static_cast<std::size_t>(count));
  }

  // The workspace: shared, scratch, then partial and scratch for each other worker, then kept.
  [[nodiscard]] INGOT_INLINE float* scratch(index worker) const {
    return shared() + Plan.shared + worker * worker_stride;
  }
  [[nodiscard]] INGOT_INLINE float* kept() const { return scratch(workers_ - 1) + Plan.scratch; }

  [[nodiscard]] INGOT_INLINE frame for_all_workers() const {
    return {
        .scratch = scratch(0), .team = workers_ > 1 ? call_.team : nullptr, .worker_stride = worker_stride};
  }

  [[nodiscard]] INGOT_INLINE bool spreads_tiles() const {
    return workers_ > 1 && rows_ >= workers_ * Plan.rows_to_spread;
  }

  /// Each worker takes an equal run of rows.
  template <class Body>
  [[gnu::noinline]] void spread(index partial, Body& body) const {
    const index units = divide_up(rows_, Plan.row_unit);
    on_team(*call_.team, [&](index worker) {
      const index last = smaller(units * (worker + 1) / workers_ * Plan.row_unit, rows_);
      frame tile{.first_row = units * worker / workers_ * Plan.row_unit, .scratch = scratch(worker)};
      tile.kept = kept() + (tile.first_row / Plan.tile_rows + worker) * Plan.kept;
      if (worker > 0) clear(tile.partial = tile.scratch - Plan.partial, partial);
      for (; tile.first_row < last; tile.first_row += Plan.tile_rows, tile.kept += Plan.kept) {
        tile.rows = smaller(last - tile.first_row, Plan.tile_rows);
        body(tile);
      }
    });
  }

  const ingot_call& call_;
  index rows_, workers_;
};

}  // namespace ingot::kernels::INGOT_TARGET
