// Numbers as tables write them.
#pragma once

#include <fast_float/fast_float.h>

#include <optional>
#include <string_view>

namespace ingot::io {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// The comma for the point, and the point for the comma.
inline char other_mark(char mark) { return mark == '.' ? ',' : '.'; }

/// Digits with the given decimal mark, and perhaps a sign and an exponent. Too large a value is infinite.
inline std::optional<double> parse_number(std::string_view cell, char decimal_mark) {
  using enum fast_float::chars_format;
  const fast_float::parse_options options(general | allow_leading_plus | no_infnan, decimal_mark);
  double value = 0;
  const char* end = cell.data() + cell.size();
  const auto [stop, status] = fast_float::from_chars_advanced(cell.data(), end, value, options);
  if (stop != end || status == std::errc::invalid_argument) return std::nullopt;
  return value;
}

/// The same, or as a spreadsheet displays it: with thousands set apart, or with a typographic minus.
std::optional<double> parse_displayed_number(std::string_view cell, char decimal_mark);

/// Whether `mark` could be either a decimal mark or a thousands separator here, as in 12,345.
bool could_be_grouped(std::string_view cell, char mark);

}  // namespace ingot::io
