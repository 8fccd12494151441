// The tool's DATA: a table, an array or images, read as the network's metadata says.
#pragma once

#include <filesystem>
#include <functional>
#include <ingot/any_network.hpp>
#include <ingot/data/csv.hpp>
#include <string>
#include <vector>

#include "tool/command.hpp"

namespace ingot::tool {

/// Consecutive rows of DATA. A missing value is NaN.
struct input_chunk {
  samples inputs{};
  std::vector<std::string> files{};  ///< for images, each row's
  samples black_box{};               ///< from `stream_with_black_box`

  explicit operator bool() const { return !inputs.empty(); }
};

/// Gives up to so many more rows; none at the end.
using input_stream = std::function<input_chunk(std::size_t)>;

/// An array file's rows, which must have the shape of `expected`. The whole array may be one row.
input_stream stream_array(const std::filesystem::path& file, const ingot_shape& expected);

class data_options {
 public:
  /// `predictions` are `inputs` with any black box that the model wraps.
  enum class use { inputs, predictions, targets, training };

  data_options(arguments& declared, use purpose);

  const std::filesystem::path& file() const { return file_; }
  bool is_images() const;
  bool names_targets() const { return !columns_.targets.empty(); }

  /// The same flags for another file, which may be of another kind.
  data_options with_file(const std::filesystem::path& other) const;

  /// Inputs alone, in bounded memory.
  input_stream stream(const any_network& network) const;

  input_stream stream_with_black_box(const any_network& network) const;

  /// Inputs with their targets, if any. Notes on what was left out are printed.
  dataset read(const any_network& network, const context& given) const;
  /// Another file of the same kind as DATA, whose columns were `columns`. An array's targets are `targets`.
  dataset read_like(const any_network& network, const schema& columns, const std::filesystem::path& other,
                    const std::filesystem::path& targets, const context& given) const;

  /// Throws if `output` is one of the files that `read` reads.
  void check_not_read(const std::filesystem::path& output) const;

 private:
  input_stream stream_table(const any_network& network, bool with_black_box) const;
  dataset read_table(const any_network& network) const;
  schema stored_columns(const any_network& network) const;
  std::filesystem::path target_file() const;
  std::filesystem::path black_box_file() const;
  std::vector<column> black_box_columns(const any_network& network) const;
  void check_black_box(const any_network& network) const;
  void refuse_column_names() const;

  std::filesystem::path file_;
  csv_options columns_;
  use purpose_;
};

}  // namespace ingot::tool
