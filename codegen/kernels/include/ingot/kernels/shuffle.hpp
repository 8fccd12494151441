// Moving values between lanes.
#pragma once

#include <ingot/kernels/vector.hpp>

namespace ingot::kernels::INGOT_TARGET {

template <unsigned Parity, unsigned Run, unsigned Group>
struct alternate_runs {
  static constexpr unsigned get(unsigned lane, unsigned size) {
    const unsigned place = (2 * (lane % Group / Run) + Parity) * Run + lane % Run;
    return place / Group * size + lane / Group * Group + place % Group;
  }
};

/// Within each group of lanes, the even or the odd runs of lanes of `a`, then those of `b`.
template <unsigned Parity, unsigned Run = 1, unsigned Group = lanes>
INGOT_INLINE vec unzip(vec a, vec b) {
  return shuffle(
      a, b, xsimd::make_batch_constant<std::uint32_t, alternate_runs<Parity, Run, Group>, architecture>());
}

/// Lane j of the result is all the lanes of `x[j]` joined by `join`. Overwrites `x`. Moves within four lanes
/// are the cheap ones, so they come first, while there are many vectors.
template <index Count, class Join>
INGOT_INLINE vec join_lanes(vec (&x)[Count], Join join) {
  static_assert(Count <= lanes);
  constexpr unsigned run = smaller(4, lanes / 2);
  INGOT_UNROLL for (index gap = 1; gap < lanes; gap *= 2) {
    INGOT_UNROLL for (index j = 0; j < Count; ++j) {
      if (j % (2 * gap) != 0) continue;
      const vec partner = x[j + gap < Count ? j + gap : j];
      x[j] = gap < 4 ? join(unzip<0, 1, 4>(x[j], partner), unzip<1, 1, 4>(x[j], partner))
                     : join(unzip<0, run>(x[j], partner), unzip<1, run>(x[j], partner));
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
