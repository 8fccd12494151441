// Fetching weights from memory while the multipliers are busy with those already in the cache.
#pragma once

#include <ingot/kernels/vector.hpp>

namespace ingot::kernels::INGOT_TARGET {

/// A column of blocks reads its weights once from memory and then again from the cache. If the next column's
/// weights follow in memory, each block of this one fetches its share of them, a little at each step.
class stream {
 public:
  /// `weights` are this column's: `depth` steps of `columns` floats. The block has `height` rows of the
  /// column's `rows`, after `before` others.
  INGOT_INLINE stream(const float* weights, index depth, index columns, index before, index height,
                      index rows)
      : pace_(divide_up(columns * bytes * height, rows)),
        next_(reinterpret_cast<const char*>(weights + depth * columns) +
              depth * columns * bytes * before / rows) {}

  INGOT_INLINE void advance() {
    __builtin_prefetch(next_, 0, 2);
    next_ += pace_;
  }

  /// For a tile that takes several steps at once.
  INGOT_INLINE void advance(index steps) {
    for (index offset = 0; offset < steps * pace_; offset += line) __builtin_prefetch(next_ + offset, 0, 2);
    next_ += steps * pace_;
  }

 private:
  static constexpr index line = 64;
  static constexpr index bytes = sizeof(float);

  index pace_;
  const char* next_;
};

}  // namespace ingot::kernels::INGOT_TARGET
