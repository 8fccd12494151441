#pragma once

#include <ingot/data/dataset.hpp>
#include <ingot/data/output_file.hpp>
#include <ingot/data/samples.hpp>

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

namespace ingot {

/// Whether the file's name or first bytes mark it as `.npy` or IDX. Never consumes a pipe.
bool is_array_file(const std::filesystem::path& path);

/// Reads a `.npy` or IDX file, gzipped or not, some rows at a time. The first axis counts the rows; a
/// scalar is one row.
class array_reader {
 public:
  explicit array_reader(const std::filesystem::path& path);
  array_reader(array_reader&&) noexcept;
  array_reader& operator=(array_reader&&) noexcept;
  ~array_reader();

  std::size_t rows() const;
  const std::vector<std::size_t>& row_shape() const;

  /// The next rows; empty at the end. Each chunk has origins of its own.
  samples read(std::size_t max_rows);

 private:
  class state;
  std::unique_ptr<state> state_;
};

samples read_array(const std::filesystem::path& path);

/// Inputs and targets from two array files, which must have equally many rows. An autoencoder has no
/// targets. Rows that hold NaN are left out, with a note.
dataset read_arrays(const std::filesystem::path& inputs, const std::filesystem::path& targets = {});

/// Writes a float32 `.npy` file some rows at a time. Atomic: nothing appears until `commit`.
class npy_writer {
 public:
  npy_writer(const std::filesystem::path& path, std::vector<std::size_t> row_shape);

  /// Appends whole rows.
  void write(std::span<const float> values);
  void commit();

 private:
  output_file file_;
  std::vector<std::size_t> shape_;
  std::size_t size_ = 0;
};

/// `shape` is the whole array's.
void write_npy(const std::filesystem::path& path, std::span<const float> values,
               const std::vector<std::size_t>& shape);

}  // namespace ingot
