#pragma once

#include <bit>
#include <cstdint>
#include <span>

namespace ingot {

/// On the bits and with no early exit, so that it vectorises.
inline bool all_finite(std::span<const float> values) {
  constexpr std::uint32_t exponent = 0x7f800000;
  std::uint32_t found = 0;
  for (const float value : values)
    found |= (std::bit_cast<std::uint32_t>(value) & exponent) == exponent ? 1 : 0;
  return found == 0;
}

}  // namespace ingot
