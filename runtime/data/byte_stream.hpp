#pragma once

#include "data/input_file.hpp"

#include <zlib.h>

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>

namespace ingot::io {

/// The bytes of a file or pipe from its start, unzipped if it is gzipped.
class byte_stream {
 public:
  explicit byte_stream(const std::filesystem::path& path);

  const input_file& file() const { return file_; }
  const std::filesystem::path& path() const { return file_.path(); }
  /// Whether these are the very bytes of a regular file, so that its size and `read_at` apply.
  bool is_plain_file() const;

  /// Returns how much of `bytes` was filled: all, but at the end.
  std::size_t read(std::span<std::byte> bytes);
  /// Fills `bytes` or throws.
  void read_exactly(std::span<std::byte> bytes);

 private:
  input_file file_;
  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> stream_;
};

}  // namespace ingot::io
