#pragma once

#include "data/csv/cell.hpp"
#include "data/csv/layout.hpp"
#include "data/csv/number.hpp"
#include "data/csv/record.hpp"
#include "data/csv/short_decimal.hpp"
#include "data/csv/text_buffer.hpp"

#include <cmath>
#include <cstddef>
#include <filesystem>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace ingot::io {

/// A CSV file as named columns and a cursor over its rows.
class table {
 public:
  using name_lists = std::initializer_list<std::span<const std::string>>;

  /// `wanted` are the columns that will be asked for.
  table(const std::filesystem::path& path, name_lists wanted);

  const std::filesystem::path& path() const { return text_.path(); }
  const layout& form() const { return layout_; }
  const table_column& column_at(std::size_t index) const { return layout_.columns[index]; }
  /// 0 if the file's size is not known.
  std::size_t estimated_rows() const { return text_.total_bytes() / layout_.bytes_in_row; }

  /// By exact name, else by folded name, else by number. Throws, naming all that are absent.
  std::vector<std::size_t> find_columns(std::span<const std::string> names) const;

  /// Moves to the next row, if any. Blank lines are not rows. Nor are lines of bare separators at the end,
  /// but among the data they are, so that predictions stay beside their inputs.
  bool next_row();
  std::size_t line() const { return line_; }
  std::string_view cell(std::size_t column) const { return empty_rows_ > 0 ? "" : record_.cells[column]; }

  /// NaN if the cell is missing. Throws if it is anything but a number that a float's range holds.
  double number(std::size_t column) const {
    const double value = parse_short_decimal(cell(column), layout_.decimal_mark);
    return !std::isnan(value) && trusts_plain_numbers_ ? value : any_number(column);
  }
  /// Throws if the cell is not UTF-8.
  std::string_view text(std::size_t column) const;

  /// Throws "FILE: line L, column C: cause".
  [[noreturn]] void refuse_cell(std::size_t line, std::size_t column, std::string_view cause) const;
  [[noreturn]] void refuse_as_number(std::size_t line, std::size_t column, std::string_view cell) const;

 private:
  double any_number(std::size_t column) const;
  bool next_record();
  void check_width();
  void watch_for_totals();

  text_buffer text_;
  layout layout_;
  bool trusts_plain_numbers_ = layout_.doubtful_marks.find(layout_.decimal_mark) == std::string_view::npos;
  std::unordered_map<std::string, std::size_t> by_name_, by_folded_name_;
  record record_;
  std::size_t line_ = 0, next_line_;
  std::size_t empty_rows_ = 0;  // still to be given, this one included, before `record_`
  std::size_t totals_rows_ = 0, totals_line_ = 0;
};

}  // namespace ingot::io
