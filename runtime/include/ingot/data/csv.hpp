#pragma once

#include <ingot/data/dataset.hpp>
#include <ingot/data/schema.hpp>

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace ingot {

/// A column is given by its name, in which letter case and spacing are free, or by its number, from 1.
struct csv_options {
  std::vector<std::string> features{};  // by default, every named column that has no other role
  std::vector<std::string> targets{};
  std::vector<std::string> black_box{};
  /// Columns to take as categories although they hold numbers, such as postal codes.
  std::vector<std::string> categorical{};
  /// If not 0, the features must fill this many inputs.
  std::size_t input_width = 0;
  /// If not 0, the target is a set of this many labels, numbers included. A text target always is labels.
  std::size_t class_count = 0;
};

/// Reads a whole table, finding the categories of its text columns. Rows with a missing value are left out,
/// and the notes say so.
dataset read_csv(const std::filesystem::path& path, const csv_options& options = {});

/// The same with the columns and categories of an earlier table, found by name in any order.
dataset read_csv_as(const std::filesystem::path& path, const schema& columns);

/// Reads a table some rows at a time, in bounded memory, keeping every row.
class csv_reader {
 public:
  /// Reads every column of `columns`: clear its targets to read a file that has none.
  csv_reader(const std::filesystem::path& path, const schema& columns);
  csv_reader(csv_reader&&) noexcept;
  csv_reader& operator=(csv_reader&&) noexcept;
  ~csv_reader();

  /// For weights that have no schema: the columns that `options` selects, which must hold numbers.
  static csv_reader of_numbers(const std::filesystem::path& path, const csv_options& options);

  const schema& columns() const;

  /// The next rows; none at the end. Each chunk has origins of its own, and an empty schema.
  dataset read(std::size_t max_rows);

 private:
  struct state;
  explicit csv_reader(std::unique_ptr<state> opened);
  std::unique_ptr<state> state_;
};

struct column_request {
  std::vector<std::string> numbers{}, texts{}, dates{};
};

/// Columns in the order of the request, each with an entry for every row.
struct raw_columns {
  std::vector<std::vector<double>> numbers;     // NaN where missing
  std::vector<std::vector<std::string>> texts;  // as written, less surrounding spaces
  std::vector<std::vector<double>> dates;       // days since 1970-01-01, NaN where missing
};

/// Reads columns as they are, for a table that must be reshaped before it is a data set. Dates are written
/// year first, with or without a time of day.
raw_columns read_columns(const std::filesystem::path& path, const column_request& request);

}  // namespace ingot
