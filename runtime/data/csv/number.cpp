#include "data/csv/number.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <string>

namespace ingot::io {
namespace {

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
  text.remove_prefix(digits.size());
  return digits;
}

bool take_thousands_separator(std::string_view& text, char decimal_mark) {
  const char other = other_mark(decimal_mark);
  const auto separators = std::to_array<std::string_view>({{&other, 1}, " ", "\u00A0", "\u202F", "'", "’"});
  return std::ranges::any_of(separators, [&](std::string_view separator) { return take(text, separator); });
}

}  // namespace

std::optional<double> parse_number(std::string_view cell, char decimal_mark) {
  using enum fast_float::chars_format;
  const fast_float::parse_options options(general | allow_leading_plus | no_infnan, decimal_mark);
  double value = 0;
  const auto [stop, status] = fast_float::from_chars_advanced(cell.begin(), cell.end(), value, options);
  if (stop != cell.end() || status == std::errc::invalid_argument) return std::nullopt;
  return value;
}

std::optional<double> parse_displayed_number(std::string_view cell, char decimal_mark) {
  if (const auto value = parse_number(cell, decimal_mark)) return value;
  std::string plain = take(cell, "-") || take(cell, "−") ? "-" : "";
  const std::string_view first_group = take_digits(cell);
  if (first_group.empty()) return {};
  plain += first_group;
  while (take_thousands_separator(cell, decimal_mark)) {
    const std::string_view group = take_digits(cell);
    if (group.size() != 3 || first_group.size() > 3 || first_group.front() == '0') return {};
    plain += group;
  }
  return parse_number(plain.append(cell), decimal_mark);
}

bool could_be_grouped(std::string_view cell, char mark) {
  for (const std::string_view sign : {"-", "−", "+"}) take(cell, sign);
  if (cell.size() < 5 || cell.size() > 7 || cell[cell.size() - 4] != mark || cell.front() == '0')
    return false;
  return std::ranges::count_if(cell, is_digit) == std::ssize(cell) - 1;
}

}  // namespace ingot::io
