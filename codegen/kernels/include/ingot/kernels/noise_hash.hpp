// The counter-based generator behind dropout. The kernels call it on vectors and the interpreter on
// single words, so that both draw the same masks.
#pragma once

#include <cstdint>

namespace ingot::kernels {

template <class Word>
[[gnu::always_inline]] inline Word scramble(Word x) {
  x = (x ^ (x >> 16)) * Word(0x85ebca6bU);
  x = (x ^ (x >> 13)) * Word(0xc2b2ae35U);
  return x ^ (x >> 16);
}

/// 24 random bits for one element of one row. `Word` is a 32-bit unsigned integer or a vector of them.
template <class Word>
[[gnu::always_inline]] inline Word noise_bits(std::uint64_t seed, std::uint32_t stream, Word row,
                                              Word element) {
  const std::uint32_t key = scramble(static_cast<std::uint32_t>(seed >> 32) + scramble(stream + 1));
  const std::uint32_t row_key = scramble(static_cast<std::uint32_t>(seed) ^ key);
  return scramble(scramble(row + Word(row_key)) ^ (element * Word(0x9e3779b9U) + Word(key + row_key))) >> 8;
}

inline constexpr float noise_unit = 0x1p-24F;

}  // namespace ingot::kernels
