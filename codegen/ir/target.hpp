// What the cost models know of an instruction set.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "ir/affine.hpp"

namespace ingot::ir {

/// The caches are typical ones rather than the building machine's: they decide the order of sums, and one
/// instruction set must give the same bits everywhere.
struct target {
  std::string_view name;
  extent lanes;
  int registers;  ///< less one where a product needs a register of its own
  double first_cache_bytes, second_cache_bytes;

  /// The cycles that it takes to read one byte again, when `resident` bytes must stay cached for that.
  [[nodiscard]] constexpr double cycles_per_byte(double resident) const {
    constexpr double usable = 0.65;
    constexpr double last_cache_bytes = 8 << 20;
    if (resident <= usable * first_cache_bytes) return 0;
    if (resident <= usable * second_cache_bytes) return 1. / 32;
    return resident <= last_cache_bytes ? 1. / 12 : 1. / 6;
  }

  [[nodiscard]] constexpr extent vectors(extent floats) const { return divide_up(floats, lanes); }
};

inline constexpr std::array targets = {
    target{"avx512", 16, 32, 40 << 10, 1 << 20},
    target{"avx2", 8, 16, 32 << 10, 1 << 19},
    target{"sse2", 4, 15, 32 << 10, 1 << 18},
    target{"neon", 4, 32, 64 << 10, 1 << 19},
};

/// Null if there is none.
constexpr const target* target_named(std::string_view name) {
  const auto* found = std::ranges::find(targets, name, &target::name);
  return found == targets.end() ? nullptr : found;
}

}  // namespace ingot::ir
