// The IR's scalar functions that xsimd lacks. Emitted code finds the others by argument-dependent lookup.
#pragma once

#include <ingot/kernels/elementary.hpp>
#include <ingot/kernels/noise_hash.hpp>

namespace ingot::kernels::INGOT_TARGET {

INGOT_INLINE mask sign_bit(vec x) {
  return xsimd::batch_bool_cast<float>(xsimd::bitwise_cast<std::int32_t>(x) < integers(0));
}

/// xsimd 14.2's has two faults: a lane in [0.75, 1.25) spoils the lanes above that range, and its reflection
/// loses digits just below each pole.
INGOT_INLINE vec lgamma(vec x) {
  const vec size = abs(x);
  const mask near_one = (size >= splat(0.75F)) & (size < splat(1.25F));
  vec y = xsimd::lgamma(select(near_one, splat(2), size));
  if (any(near_one)) y = select(near_one, xsimd::lgamma(select(near_one, size, splat(1))), y);
  const mask reflected = (x < splat(0)) & isfinite(x);
  if (none(reflected)) return y;
  const vec pi = splat(3.14159265F);
  return select(reflected, -log(abs(sin(pi * (x - nearbyint(x)))) / pi) - log(size) - y, y);
}

/// Six steps of the recurrence, then the asymptotic series; reflected for x <= 0.
INGOT_INLINE vec digamma(vec x) {
  const mask reflected = x <= splat(0);
  vec z = select(reflected, splat(1) - x, x);
  vec total = splat(0);
  for (int step = 0; step < 6; ++step, z += splat(1)) total -= splat(1) / z;
  const vec s = splat(1) / (z * z);
  total += log(z) - splat(0.5F) / z - s * (splat(1.F / 12) - s * (splat(1.F / 120) - s * splat(1.F / 252)));
  if (none(reflected)) return total;
  const vec pi = splat(3.14159265F);
  return select(reflected, total - pi / tan(pi * (x - nearbyint(x))), total);
}

INGOT_INLINE vec noise(std::uint64_t seed, std::uint32_t stream, integers row, integers element) {
  const words bits = noise_bits(seed, stream, xsimd::bitwise_cast<std::uint32_t>(row),
                                xsimd::bitwise_cast<std::uint32_t>(element));
  return to_float(xsimd::bitwise_cast<std::int32_t>(bits)) * splat(noise_unit);
}

}  // namespace ingot::kernels::INGOT_TARGET
