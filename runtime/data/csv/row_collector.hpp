#pragma once

#include <ingot/data/dataset.hpp>
#include "data/csv/selection.hpp"

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace ingot::io {

/// Gathers a table's rows into a data set. Until `finish`, a categorical column takes one float, its code.
class row_collector {
 public:
  row_collector(selection& columns, std::size_t expected_rows);

  /// Reads the table's current row, and returns whether it has every value.
  bool read_row();
  /// Adds the row that was read. If it lacks a value, its categories count as missing too: training left
  /// such rows out, so it may never have seen them.
  void keep_row();
  std::size_t rows() const { return rows_; }

  /// Says which columns lacked values, and how often.
  std::string describe_gaps() const;

  /// The column readers must know their categories' positions by now.
  dataset finish();

 private:
  struct role {
    std::span<column_reader> readers;
    std::vector<std::size_t> gaps{};  // for each column
    std::vector<double> block{};      // the latest rows, not yet narrowed
    samples narrowed{};
  };

  void narrow_block();

  const table& file_;
  std::vector<role> roles_;
  std::size_t width_ = 0, block_rows_ = 0, rows_in_block_ = 0, rows_ = 0;
  bool is_complete_ = false;
};

}  // namespace ingot::io
