#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

namespace ingot::tool {

using text_table = std::vector<std::vector<std::string>>;

/// Prints aligned columns: the first `text_columns` to the left, the rest to the right.
inline void print_table(const text_table& rows, std::size_t text_columns) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows)
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], row[column].size());
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column)
      line += column < text_columns ? fmt::format("{:<{}}  ", row[column], widths[column])
                                    : fmt::format("{:>{}}  ", row[column], widths[column]);
    fmt::print("{}\n", line.erase(line.find_last_not_of(' ') + 1));
  }
}

}  // namespace ingot::tool
