#include "data/csv/text_buffer.hpp"

#include "data/messages.hpp"

#include <algorithm>
#include <cstring>

namespace ingot::io {

text_buffer::text_buffer(const std::filesystem::path& path) : stream_(path) {
  extend();
  const std::string_view start = pending();
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
    refuse_file(path, "the text is UTF-16; save it as UTF-8");
  }
  if (start.starts_with("PK\x03\x04") || start.starts_with("\xD0\xCF\x11\xE0")) {
    refuse_file(path, "this is a workbook or an archive; save the table as CSV");
  }
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (start.starts_with(byte_order_mark)) consume(byte_order_mark.size());
}

void text_buffer::extend() {
  constexpr std::size_t smallest_read = 1 << 18;
  const std::size_t kept = end_ - begin_, wanted = std::max(kept, smallest_read);
  std::memmove(storage_.data(), storage_.data() + begin_, kept);
  storage_.resize(kept + wanted + padding);
  const std::size_t added = stream_.read(std::as_writable_bytes(std::span(storage_).subspan(kept, wanted)));
  begin_ = 0;
  end_ = kept + added;
  at_end_ = added < wanted;
  std::fill_n(&storage_[end_], padding, '\n');
}

}  // namespace ingot::io
