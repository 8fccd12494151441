#pragma once

#include "data/csv/text_buffer.hpp"

#include <cstddef>
#include <forward_list>
#include <string>
#include <string_view>
#include <vector>

namespace ingot::io {

/// One record of RFC 4180: a line, or several if a quoted cell holds line breaks. A cell that is not empty
/// is followed by a byte that is no digit, and by `text_buffer::padding` that may be read.
struct record {
  std::vector<std::string_view> cells;       // unquoted and trimmed; valid until the text is extended
  std::forward_list<std::string> unescaped;  // holds the cells that had doubled quotes
  std::size_t bytes = 0, lines = 0;
  bool starts_quoted = false;

  bool is_blank_line() const { return cells.size() == 1 && cells.front().empty() && !starts_quoted; }
  /// How many cells are not empty.
  std::size_t filled() const;
};

enum class split_status { complete, needs_more_text, unclosed_quote, too_many_cells };

/// Splits the record that starts `offset` bytes into the pending text. Lines end in LF, CRLF or CR.
split_status split_record(const text_buffer& text, std::size_t offset, char separator, record& result);

}  // namespace ingot::io
