// The IR's scalar functions that xsimd lacks. Emitted code finds the others by argument-dependent lookup.
#pragma once

#include <ingot/kernels/elementary.hpp>
#include <ingot/kernels/noise_hash.hpp>

namespace ingot::kernels::INGOT_TARGET {

INGOT_INLINE mask sign_bit(vec x) {
  return xsimd::batch_bool_cast<float>(xsimd::bitwise_cast<std::int32_t>(x) < integers(0));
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
