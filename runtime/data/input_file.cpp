#include "data/input_file.hpp"

#include "data/messages.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace ingot::io {
namespace {

[[noreturn]] void refuse_reading(const std::filesystem::path& path, int cause) {
  refuse("cannot read {}: {}", path.string(), std::generic_category().message(cause));
}

int open_for_reading(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) refuse_reading(path, EISDIR);
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) refuse_reading(path, errno);
  return descriptor;
}

/// Calls read_some(bytes filled so far) until `count` bytes are filled or the file ends.
template <class ReadSome>
std::size_t fill(const std::filesystem::path& path, std::size_t count, const ReadSome& read_some) {
  std::size_t filled = 0;
  while (filled < count) {
    const ssize_t added = read_some(filled);
    if (added == 0) break;
    if (added < 0 && errno != EINTR) refuse_reading(path, errno);
    if (added > 0) filled += added;
  }
  return filled;
}

}  // namespace

input_file::input_file(std::filesystem::path path)
    : path_(std::move(path)), descriptor_(open_for_reading(path_)) {
  std::error_code not_regular;
  const std::size_t bytes = std::filesystem::file_size(path_, not_regular);
  if (!not_regular) size_ = bytes;
}

input_file::~input_file() { close(descriptor_); }

std::size_t input_file::read(std::span<std::byte> bytes) {
  return fill(path_, bytes.size(),
              [&](std::size_t done) { return ::read(descriptor_, &bytes[done], bytes.size() - done); });
}

void input_file::read_at(std::size_t offset, std::span<std::byte> bytes) const {
  const std::size_t filled = fill(path_, bytes.size(), [&](std::size_t done) {
    return pread(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
  });
  if (filled < bytes.size()) refuse_file(path_, "the file is truncated");
}

}  // namespace ingot::io
