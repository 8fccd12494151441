// Numbers as tables write them.
#pragma once

#include <optional>
#include <string_view>

namespace ingot::io {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// The comma for the point, and the point for the comma.
inline char other_mark(char mark) { return mark == '.' ? ',' : '.'; }

/// Digits with the given decimal mark, and perhaps a sign and an exponent. Too large a value is infinite.
std::optional<double> parse_number(std::string_view cell, char decimal_mark);

/// As `parse_number`, or as a spreadsheet displays it: with thousands set apart, or with a typographic minus.
std::optional<double> parse_displayed_number(std::string_view cell, char decimal_mark);

/// Whether `mark` could be either a decimal mark or a thousands separator here, as in 12,345.
bool could_be_grouped(std::string_view cell, char mark);

}  // namespace ingot::io
