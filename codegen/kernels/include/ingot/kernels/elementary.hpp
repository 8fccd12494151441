// The functions of the common activations, in place of xsimd's, which take two to three times as long. All
// are within 4 ulp and let NaN through. The polynomials are minimax fits, rounded to float a coefficient at a
// time.
#pragma once

#include <ingot/kernels/vector.hpp>

namespace ingot::kernels::INGOT_TARGET {

/// c0 + c1 x + ..., by Horner's rule in x², which halves the chain of dependent operations.
template <class... Rest>
INGOT_INLINE vec polynomial(vec x, float c0, Rest... rest) {
  if constexpr (sizeof...(Rest) == 0) {
    return splat(c0);
  } else {
    return [&](float c1, auto... higher) __attribute__((always_inline)) {
      const vec low = fma(x, splat(c1), splat(c0));
      if constexpr (sizeof...(higher) == 0) {
        return low;
      } else {
        return fma(x * x, polynomial(x, higher...), low);
      }
    }(rest...);
  }
}

INGOT_INLINE vec at_least(vec x, float low) { return select(x < splat(low), splat(low), x); }
INGOT_INLINE vec at_most(vec x, float high) { return select(x > splat(high), splat(high), x); }

/// Adding this rounds to an integer, and leaves that in the low bits.
inline constexpr float rounder = 0x1.8p23F;
/// The same with a float's bias, so that shifting those bits up gives a power of two.
inline constexpr float exponent_rounder = rounder + 127;

INGOT_INLINE vec shift_bits(vec x, int places) {
  return xsimd::bitwise_cast<float>(xsimd::bitwise_cast<std::uint32_t>(x) << places);
}

/// exp(x) = power (1 + excess), for x from -88, where the power is 0, to 88.37.
struct exponential {
  INGOT_INLINE explicit exponential(vec x) {
    const vec rounded = fma(x, splat(1.44269504F), splat(exponent_rounder));
    const vec n = rounded - splat(exponent_rounder);
    const vec r = fnma(n, splat(-2.12194440e-4F), fnma(n, splat(0.693359375F), x));
    power = shift_bits(rounded, 23);
    excess = fma(r * r,
                 polynomial(r, 0.49999997F, 0.166665465F, 0.0416674353F, 0.00836627185F, 0.00138706958F), r);
  }

  [[nodiscard]] INGOT_INLINE vec less_one() const { return fma(power, excess, power - splat(1)); }
  /// Without a fused multiply-add, power × excess could be flushed to zero.
  [[nodiscard]] INGOT_INLINE vec value() const { return power * (splat(1) + excess); }

  vec power, excess;
};

INGOT_INLINE vec expm1(vec x) {
  return select(x > splat(88.37F), splat(infinity), exponential(at_least(x, -88)).less_one());
}

/// With |x| = n log(2) / 2 + r, the addition formula joins tanh(|x| - r) = (2^n - 1) / (2^n + 1) to
/// tanh(r) = r / q. The denominator is made from the numerator, so that their errors cancel.
INGOT_INLINE vec tanh(vec x) {
  const vec bounded = at_most(abs(x), 10);
  const vec rounded = fma(bounded, splat(2.88539008F), splat(exponent_rounder));
  const vec r = fnma(rounded - splat(exponent_rounder), splat(0.346573590F), bounded);
  const vec q = fma(r * r, polynomial(r * r, 0.333332509F, -0.0221337508F), splat(1));
  const vec power = shift_bits(rounded, 23);
  const vec numerator = fma(power - splat(1), q, fma(power, r, r));
  return numerator / fma(splat(2), q - r, numerator) | (x & splat(-0.F));
}

// sigmoid and softplus share this, which the compiler computes once where a nest has both.
INGOT_INLINE vec decay(vec x) { return exponential(at_least(x | splat(-0.F), -88)).value(); }

INGOT_INLINE vec sigmoid(vec x) { return select(x < splat(0), decay(x), splat(1)) / (splat(1) + decay(x)); }

INGOT_INLINE vec softplus(vec x) {
  const vec e = decay(x);
  const vec rest = polynomial(e, -0.499999315F, 0.333304763F, -0.249582469F, 0.196937457F, -0.153508499F,
                              0.10673169F, -0.057594087F, 0.0201682653F, -0.003310628F);
  return at_least(x, 0) + fma(e * e, rest, e);
}

INGOT_INLINE vec erf(vec x) {
  const vec near = x * polynomial(x * x, 1.12837911F, -0.376124978F, 0.112818435F, -0.0267673451F,
                                  0.00499402639F, -0.000599441642F);
  const vec log_tail = polynomial(at_most(abs(x), 3.93F), -0.000195666915F, -1.12767565F, -0.637182236F,
                                  -0.103931561F, 0.0222268701F, -0.00304319267F, 0.000195932909F);
  return select(abs(x) < splat(0.92F), near, (splat(1) - exponential(log_tail).value()) | (x & splat(-0.F)));
}

template <bool Cosine>
[[gnu::noinline, gnu::cold]] vec distant_wave(vec x) {
  return Cosine ? xsimd::cos(x) : xsimd::sin(x);
}

/// The sine of what is left of x after a whole number of half turns, or for the cosine a quarter turn more.
template <bool Cosine>
INGOT_INLINE vec wave(vec x) {
  const vec turns = x * splat(0.318309886F);
  const vec rounded = (Cosine ? turns + splat(0.5F) : turns) + splat(rounder);
  const vec n = Cosine ? rounded - splat(rounder) - splat(0.5F) : rounded - splat(rounder);
  // Pi in three parts, whose products with n are exact below the limit.
  const vec r =
      fnma(n, splat(1.98418726e-9F), fnma(n, splat(1.13159418e-4F), fnma(n, splat(3.14147949F), x)));
  const vec odd = polynomial(r * r, -0.166666597F, 0.00833306834F, -0.000198096663F, 2.60578395e-06F);
  const vec near = fma(r * r * r, odd, r) ^ shift_bits(rounded, 31);
  const mask is_distant = abs(x) > splat(125);
  if (any(is_distant)) [[unlikely]]
    return select(is_distant, distant_wave<Cosine>(x), near);
  return near;
}

INGOT_INLINE vec sin(vec x) { return wave<false>(x); }
INGOT_INLINE vec cos(vec x) { return wave<true>(x); }

}  // namespace ingot::kernels::INGOT_TARGET
