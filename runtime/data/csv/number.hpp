// Numbers as tables write them.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>

namespace ingot::io {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// The comma for the point, and the point for the comma.
inline char other_mark(char mark) { return mark == '.' ? ',' : '.'; }

/// Digits with the given decimal mark, and perhaps a sign and an exponent. Too large a value is infinite.
std::optional<double> parse_number(std::string_view cell, char decimal_mark);

/// `parse_number` for the commonest cells, such as -12.5, in half the time; NaN for any other. Up to 15
/// digits and their power of ten are both exact as doubles, so one division rounds correctly.
inline double parse_short_decimal(std::string_view cell, char decimal_mark) {
  static constexpr std::array powers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                     1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
  if (cell.empty() || cell.size() > powers.size() || !is_digit(cell.back())) return NAN;
  const int negative = cell.front() == '-' ? 1 : 0;  // as arithmetic, since signs defeat branch prediction
  const char *cursor = cell.data() + negative, *end = cell.data() + cell.size();
  std::int64_t digits = 0;
  const auto take_digits = [&] {
    for (; cursor != end && is_digit(*cursor); ++cursor) digits = digits * 10 + (*cursor - '0');
  };
  take_digits();
  if (cursor != end && *cursor++ != decimal_mark) return NAN;
  const double divisor = powers[end - cursor] * (1 - 2 * negative);
  take_digits();
  return cursor == end ? static_cast<double>(digits) / divisor : NAN;
}

/// As `parse_number`, or as a spreadsheet displays it: with thousands set apart, or with a typographic minus.
std::optional<double> parse_displayed_number(std::string_view cell, char decimal_mark);

/// Whether `mark` could be either a decimal mark or a thousands separator here, as in 12,345.
bool could_be_grouped(std::string_view cell, char mark);

}  // namespace ingot::io
