#include "data/byte_stream.hpp"

#include "data/messages.hpp"

#include <fcntl.h>

#include <cerrno>
#include <system_error>

namespace ingot::io {

byte_stream::byte_stream(const std::filesystem::path& path)
    : file_(path), stream_(gzdopen(fcntl(file_.descriptor(), F_DUPFD_CLOEXEC, 0), "r"), gzclose) {
  if (!stream_) refuse_file(path, "{}", std::generic_category().message(errno));
}

bool byte_stream::is_plain_file() const { return file_.size() && gzdirect(stream_.get()) != 0; }

std::size_t byte_stream::read(std::span<std::byte> bytes) {
  const std::size_t filled = gzfread(bytes.data(), 1, bytes.size(), stream_.get());
  int status = Z_OK;
  gzerror(stream_.get(), &status);
  if (status == Z_ERRNO) refuse_file(path(), "{}", std::generic_category().message(errno));
  if (status == Z_BUF_ERROR) refuse_file(path(), "the gzipped file is truncated");
  if (status != Z_OK) refuse_file(path(), "the gzipped file is damaged");
  return filled;
}

void byte_stream::read_exactly(std::span<std::byte> bytes) {
  if (read(bytes) < bytes.size()) refuse_file(path(), "the file is truncated");
}

}  // namespace ingot::io
