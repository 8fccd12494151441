#pragma once

#include "data/byte_stream.hpp"

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace ingot::io {

/// A window that slides over a UTF-8 file, from after its byte-order mark.
class text_buffer {
 public:
  /// This many line feeds follow the pending text, so that a search by vectors needs no other bound.
  static constexpr std::size_t padding = 64;

  explicit text_buffer(const std::filesystem::path& path);

  const std::filesystem::path& path() const { return stream_.path(); }
  /// 0 if it is not known.
  std::size_t total_bytes() const { return stream_.is_plain_file() ? *stream_.file().size() : 0; }

  std::string_view pending() const { return {storage_.data() + begin_, end_ - begin_}; }
  /// Whether the pending text reaches the end of the file.
  bool at_end() const { return at_end_; }
  void consume(std::size_t bytes) { begin_ += bytes; }
  /// At least doubles the pending text, if the file allows. Earlier views of it become invalid.
  void extend();

 private:
  byte_stream stream_;
  std::string storage_;
  std::size_t begin_ = 0, end_ = 0;
  bool at_end_ = false;
};

}  // namespace ingot::io
