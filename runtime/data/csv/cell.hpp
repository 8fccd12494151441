#pragma once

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

/// Days since 1970-01-01 for a date written year first, perhaps with a time of day and a zone.
std::optional<double> parse_date(std::string_view cell);

}  // namespace ingot::io
