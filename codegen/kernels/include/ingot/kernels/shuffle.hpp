// Moving values between lanes.
#pragma once

#include <ingot/kernels/vector.hpp>

namespace ingot::kernels::INGOT_TARGET {

template <unsigned Parity>
struct alternate_lanes {
  static constexpr unsigned get(unsigned lane, unsigned /*size*/) { return 2 * lane + Parity; }
};

/// The even or the odd lanes of `a`, then those of `b`.
template <unsigned Parity>
INGOT_INLINE vec unzip(vec a, vec b) {
  return shuffle(a, b, xsimd::make_batch_constant<std::uint32_t, alternate_lanes<Parity>, architecture>());
}

/// Lane j of the result is all the lanes of `x[j]` joined by `join`. Overwrites `x`.
template <index Count, class Join>
INGOT_INLINE vec join_lanes(vec (&x)[Count], Join join) {
  static_assert(Count <= lanes);
  INGOT_UNROLL for (index gap = 1; gap < lanes; gap *= 2) {
    INGOT_UNROLL for (index j = 0; j < Count; ++j) {
      if (j % (2 * gap) != 0) continue;
      const vec partner = x[j + gap < Count ? j + gap : j];
      x[j] = join(unzip<0>(x[j], partner), unzip<1>(x[j], partner));
    }
  }
  return x[0];
}

INGOT_INLINE void transpose(vec (&x)[lanes]) {
  if constexpr (lanes < 16) {
    xsimd::transpose(x, x + lanes);
  } else {  // xsimd goes through memory here
    INGOT_UNROLL for (index round = 1; round < lanes; round *= 2) {
      vec next[lanes];
      INGOT_UNROLL for (index j = 0; j < lanes / 2; ++j) {
        next[j] = unzip<0>(x[2 * j], x[2 * j + 1]);
        next[j + lanes / 2] = unzip<1>(x[2 * j], x[2 * j + 1]);
      }
      INGOT_UNROLL for (index j = 0; j < lanes; ++j) x[j] = next[j];
    }
  }
}

}  // namespace ingot::kernels::INGOT_TARGET
