// The commonest cells, such as -12.5, read eight digits at a time. A loop over digits would mispredict its
// end in nearly every cell.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace ingot::io {

/// Eight bytes of text, the first one lowest, in which each digit is its own value.
class digit_word {
 public:
  explicit digit_word(const char* text) {
    std::memcpy(&bytes_, text, sizeof bytes_);
    bytes_ ^= '0' * each_byte;
  }

  std::size_t leading_digits() const { return std::countr_zero(above_nine()) / 8; }
  bool is_all_digits() const { return above_nine() == 0; }

  /// Its first 0 to 8 bytes, after zeros. No one shift can clear a word.
  digit_word first(std::size_t count) const {
    return digit_word(bytes_ << (32 - 4 * count) << (32 - 4 * count));
  }

  /// Takes the bytes from the `count`th on, which is below 8, from `other`.
  digit_word continued(std::size_t count, digit_word other) const {
    const std::uint64_t later = ~std::uint64_t{0} << 8 * count;
    return digit_word((bytes_ & ~later) | (other.bytes_ & later));
  }

  /// Neighbours join into pairs, fours and then all eight.
  std::int64_t value() const {
    const std::uint64_t pairs = (bytes_ * (1 + (10 << 8)) >> 8) & 0x00FF00FF00FF00FF;
    const std::uint64_t fours = (pairs * (1 + (100 << 16)) >> 16) & 0x0000FFFF0000FFFF;
    return static_cast<std::int64_t>(fours * (1 + (10'000ULL << 32)) >> 32);
  }

 private:
  static constexpr std::uint64_t each_byte = 0x0101010101010101;

  explicit digit_word(std::uint64_t bytes) : bytes_(bytes) {}
  std::uint64_t above_nine() const {
    return (bytes_ | (bytes_ + (0x80 - 10) * each_byte)) & 0x80 * each_byte;
  }

  std::uint64_t bytes_ = 0;
};

/// What `parse_number` gives, or NaN for a cell that is not so simple. Up to 15 digits and their power of ten
/// are both exact as doubles, so one division rounds correctly. `cell` must be a `record`'s, for its padding.
[[gnu::always_inline]] inline double parse_short_decimal(std::string_view cell, char decimal_mark) {
  static constexpr std::array powers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                     1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
  if (cell.empty() || cell.size() > powers.size() + 1) return NAN;
  const int negative = cell.front() == '-' ? 1 : 0;
  const double sign = 1 - 2 * negative;
  cell.remove_prefix(negative);

  const char* text = cell.data();
  const digit_word start(text);
  const std::size_t whole = start.leading_digits();
  if (whole == 0) return NAN;
  if (whole == cell.size()) return sign * static_cast<double>(start.first(whole).value());
  if (whole == 8 || text[whole] != decimal_mark) return NAN;

  // The digits close up over the mark. Any after the eighth are the end of the cell.
  const std::size_t count = cell.size() - 1, early = std::min<std::size_t>(count, 8), late = count - early;
  const digit_word head = start.continued(whole, digit_word(text + 1)).first(early);
  const digit_word tail = digit_word(text + 9).first(late);
  if (!head.is_all_digits() || !tail.is_all_digits()) return NAN;
  const double digits = static_cast<double>(head.value()) * powers[late] + static_cast<double>(tail.value());
  return digits / (sign * powers[count - whole]);
}

}  // namespace ingot::io
