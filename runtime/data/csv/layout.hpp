#pragma once

#include "data/csv/cell.hpp"
#include "data/csv/text_buffer.hpp"

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ingot::io {

struct table_column {
  std::string name;  // its number, from 1, if it has none
  cell_kind kind;    // of most of its first values
  bool is_filler;    // an unnamed index, or unnamed and empty
};

/// How a table was saved, judged from its first records.
struct layout {
  char separator = ',', decimal_mark = '.';
  /// The marks that leave a number such as 12,345 open to two readings, for want of evidence.
  std::string_view doubtful_marks{};
  bool has_header = false;
  std::vector<table_column> columns{};
  std::size_t fewest_cells = 0;  // in a row: fillers at the end may be left off
  std::size_t title_lines = 0;   // that are not empty, above the table
  std::size_t first_row_offset = 0, first_row_line = 1;
  std::size_t bytes_in_row = 1;  // on average
};

/// `wanted` are the columns that the caller will ask for: a line that names them is the header.
layout find_layout(text_buffer& text, std::span<const std::string> wanted);

/// The index of the column that `name` gives by number, from 1.
std::optional<std::size_t> as_position(std::string_view name, std::size_t column_count);

}  // namespace ingot::io
