#pragma once

#include <fast_float/fast_float.h>

#include <optional>
#include <string_view>

namespace ingot::io {

enum class cell_kind {
  missing,
  number,  // or meant as one, such as 1,234.50 or 12%
  date,    // or a time of day
  word
};

cell_kind kind_of(std::string_view cell);

bool is_missing(std::string_view cell);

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

/// Whether `mark` could be a thousands separator here, as in 12,345.
bool could_be_grouped(std::string_view cell, char mark);

/// Days since 1970-01-01 for a date written year first, perhaps with a time of day and a zone.
std::optional<double> parse_date(std::string_view cell);

}  // namespace ingot::io
