#pragma once

#include <ingot/data/csv.hpp>
#include "data/csv/column_reader.hpp"
#include "data/csv/table.hpp"

#include <array>
#include <filesystem>
#include <vector>

namespace ingot::io {

/// An open table and the columns to read from it.
struct selection {
  selection(const std::filesystem::path& path, const csv_options& options, bool numbers_only = false);
  selection(const std::filesystem::path& path, const schema& known);

  /// In the order of a data set's members.
  std::array<std::vector<column_reader>*, 3> roles() { return {&features, &targets, &black_box}; }
  schema describe() const;

  table file;
  std::vector<column_reader> features, targets, black_box;
};

}  // namespace ingot::io
