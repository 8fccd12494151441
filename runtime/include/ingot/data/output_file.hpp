#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <span>
#include <string_view>

namespace ingot {

/// A file that appears whole or not at all: until `commit` succeeds, an earlier file at the path is
/// untouched and nothing is left beside it. A symbolic link is written through, and a replaced file's
/// permissions are kept. Devices and pipes, such as /dev/stdout, are written directly.
class output_file {
 public:
  explicit output_file(std::filesystem::path path);
  output_file(const output_file&) = delete;
  output_file& operator=(const output_file&) = delete;
  ~output_file();

  void write(std::span<const std::byte> bytes);
  void write(std::string_view text) { write(std::as_bytes(std::span(text))); }
  /// Overwrites the first bytes, for a header that is known last. Nothing may be written afterwards.
  void rewrite_start(std::string_view text);
  void commit();

 private:
  void open_temporary();
  void discard() noexcept;
  void check(bool succeeded) const;

  std::filesystem::path path_;
  std::filesystem::path target_;     // with links resolved; empty when writing directly
  std::filesystem::path temporary_;  // empty while the file has no name
  std::FILE* stream_ = nullptr;
};

/// Throws now if `output` could not be written later, so that no long job is run in vain.
void check_writable(const std::filesystem::path& output);

/// Throws if `output` is the file `input`, under any name.
void check_not_input(const std::filesystem::path& output, const std::filesystem::path& input);

}  // namespace ingot
