#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>

namespace ingot::io {

/// An open file or pipe. Every failure is an `error` that names it.
class input_file {
 public:
  explicit input_file(std::filesystem::path path);
  input_file(const input_file&) = delete;
  input_file& operator=(const input_file&) = delete;
  ~input_file();

  const std::filesystem::path& path() const { return path_; }
  int descriptor() const { return descriptor_; }
  /// None for a pipe.
  std::optional<std::size_t> size() const { return size_; }

  /// Reads on, and returns how much of `bytes` was filled: all, but at the end of the file.
  std::size_t read(std::span<std::byte> bytes);
  /// Fills `bytes` or throws. Threads may share it.
  void read_at(std::size_t offset, std::span<std::byte> bytes) const;

 private:
  std::filesystem::path path_;
  int descriptor_;
  std::optional<std::size_t> size_;
};

}  // namespace ingot::io
