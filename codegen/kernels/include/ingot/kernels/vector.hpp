// The vector of the instruction set being compiled, and its loads and stores.
//
// Define INGOT_TARGET as avx512, avx2, sse2 or neon first. All kernel code lives in the namespace of that
// name and uses no standard container, so that the linker cannot hand one target's code to another.
#pragma once

#include <cstddef>
#include <cstdint>

#include <xsimd/xsimd.hpp>

#if __FINITE_MATH_ONLY__
#error "kernels rely on NaN and infinity: compile this file with -fno-fast-math"
#endif

#define INGOT_INLINE [[gnu::always_inline, gnu::flatten]] inline
#define INGOT_UNROLL _Pragma("GCC unroll 64")

namespace ingot::kernels::architectures {
using avx512 = xsimd::avx512dq;
using avx2 = xsimd::fma3<xsimd::avx2>;
using sse2 = xsimd::sse2;
using neon = xsimd::neon64;
}  // namespace ingot::kernels::architectures

namespace ingot::kernels::INGOT_TARGET {

using architecture = architectures::INGOT_TARGET;
static_assert(architecture::supported(), "compile this file with the flags of its instruction set");
using vec = xsimd::batch<float, architecture>;
using mask = vec::batch_bool_type;
using words = xsimd::batch<std::uint32_t, architecture>;
using integers = xsimd::batch<std::int32_t, architecture>;
using index = std::ptrdiff_t;

inline constexpr index lanes = vec::size;
inline constexpr float infinity = __builtin_inff();

INGOT_INLINE constexpr index smaller(index a, index b) { return a < b ? a : b; }
INGOT_INLINE constexpr index larger(index a, index b) { return a < b ? b : a; }
INGOT_INLINE constexpr index divide_up(index a, index b) { return (a + b - 1) / b; }
INGOT_INLINE constexpr bool inside(index position, index size) {
  return static_cast<std::size_t>(position) < static_cast<std::size_t>(size);
}

INGOT_INLINE vec splat(float x) { return {x}; }
INGOT_INLINE vec load(const float* from) { return vec::load_unaligned(from); }
INGOT_INLINE void store(float* to, vec x) { x.store_unaligned(to); }

/// first, first + step, first + 2 step...
INGOT_INLINE integers counting(index first, index step) {
  const integers places = xsimd::make_iota_batch_constant<std::int32_t, architecture>();
  return integers(static_cast<std::int32_t>(first)) + places * integers(static_cast<std::int32_t>(step));
}

/// Lanes `first` to `last` - 1, where 0 <= first <= last <= lanes.
struct lane_range {
  index first, last;

  /// May say no where a mask is cheaper than finding out.
  [[nodiscard]] INGOT_INLINE bool is_full() const {
    const bool full = last - first == lanes;
    return (lanes < 16 || __builtin_constant_p(full)) && full;
  }
  /// Without mask registers, a range known at compile time is faster to move in plain pieces.
  [[nodiscard]] INGOT_INLINE bool moves_in_pieces() const {
    return lanes < 16 && __builtin_constant_p(first) && __builtin_constant_p(last);
  }
  [[nodiscard]] INGOT_INLINE mask to_mask() const {
    if constexpr (lanes == 16) return mask::from_mask((1U << last) - (1U << first));
    const integers place = counting(0, 1);
    return xsimd::batch_bool_cast<float>(place >= counting(first, 0) && place < counting(last, 0));
  }
};

INGOT_INLINE lane_range first_lanes(index count) { return {0, count}; }

/// Those of the first `count` lanes that fall in a dimension of `size`, when lane 0 is at `position`.
INGOT_INLINE lane_range lanes_inside(index position, index size, index count) {
  const index first = smaller(larger(-position, 0), count);
  return {first, larger(first, smaller(size - position, count))};
}

/// `x` in the lanes of `range`, `fill` in the others.
INGOT_INLINE vec keep(vec x, lane_range range, float fill = 0) {
  if (range.is_full()) return x;
  return select(range.to_mask(), x, splat(fill));
}

/// Lane i is `element(i)` within `range` and zero outside it.
template <class Element>
INGOT_INLINE vec gather(lane_range range, Element element) {
  float staged[lanes] = {};
  for (index lane = range.first; lane < range.last; ++lane) staged[lane] = element(lane);
  return load(staged);
}

/// Calls `put(i, x[i])` for each lane of `range`.
template <class Put>
INGOT_INLINE void scatter(vec x, lane_range range, Put put) {
  float staged[lanes];
  store(staged, x);
  for (index lane = range.first; lane < range.last; ++lane) put(lane, staged[lane]);
}

// Partial loads and stores touch no memory outside their range. They are the only intrinsics that move
// data, because xsimd's masks are fixed at compile time.

/// Lanes outside `range` are zero.
template <class Vector = vec>
INGOT_INLINE vec load(const float* from, lane_range range) {
  if (range.is_full()) return load(from);
#ifdef __AVX__
  const typename Vector::batch_bool_type chosen = range.to_mask();
  if constexpr (Vector::size == 16) return Vector(_mm512_maskz_loadu_ps(chosen, from));
  if constexpr (Vector::size == 8) return Vector(_mm256_maskload_ps(from, _mm256_castps_si256(chosen)));
#endif
  return gather(range, [&](index lane) { return from[lane]; });
}

template <class Vector>
INGOT_INLINE void store(float* to, Vector x, lane_range range) {
  if (range.is_full()) return store(to, x);
  if (range.moves_in_pieces()) {
    float staged[lanes];
    store(staged, x);
    __builtin_memcpy(to + range.first, staged + range.first, (range.last - range.first) * sizeof(float));
    return;
  }
#ifdef __AVX__
  const typename Vector::batch_bool_type chosen = range.to_mask();
  if constexpr (Vector::size == 16) return _mm512_mask_storeu_ps(to, chosen, x);
  if constexpr (Vector::size == 8) return _mm256_maskstore_ps(to, _mm256_castps_si256(chosen), x);
#endif
  scatter(x, range, [&](index lane, float element) { to[lane] = element; });
}

template <class... Range>
INGOT_INLINE void add_to(float* to, vec x, Range... range) {
  store(to, load(to, range...) + x, range...);
}

}  // namespace ingot::kernels::INGOT_TARGET
