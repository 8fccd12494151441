#include "data/csv/record.hpp"

#include "data/limits.hpp"

#include <xsimd/xsimd.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>

namespace ingot::io {
namespace {

using bytes = xsimd::batch<std::uint8_t>;
static_assert(bytes::size <= text_buffer::padding);

class splitter {
 public:
  splitter(const text_buffer& text, char separator, record& result)
      : end_(text.pending().data() + text.pending().size()),
        at_end_(text.at_end()),
        separator_(separator),
        // Clang would broadcast a lone byte through memory, and stall.
        separators_(xsimd::bitwise_cast<std::uint8_t>(xsimd::batch<std::int32_t>(separator * 0x01010101))),
        result_(result) {}

  split_status split(const char* start) {
    result_.cells.clear();
    result_.unescaped.clear();
    result_.lines = 1;
    result_.starts_quoted = *start == '"';
    const char* cursor = take_bare_cells(start);
    for (;; ++cursor) {
      if (result_.cells.size() >= limits::columns) return split_status::too_many_cells;
      cursor = skip_spaces(cursor);
      cursor = *cursor == '"' ? take_quoted(cursor) : take_plain(cursor);
      if (cursor == nullptr) return failure_;
      if (*cursor != separator_) break;
    }
    // The byte after a carriage return decides where the line ends.
    if (end_ - cursor < 2 && !at_end_) return split_status::needs_more_text;
    cursor += cursor[0] == '\r' && cursor[1] == '\n' ? 2 : 1;
    result_.bytes = std::min(cursor, end_) - start;
    return split_status::complete;
  }

 private:
  static bool is_space(char c) { return c == ' ' || c == '\t'; }

  const char* skip_spaces(const char* cursor) const {
    while (is_space(*cursor) && *cursor != separator_) ++cursor;
    return cursor;
  }

  static bytes load(const char* text) {
    return bytes::load_unaligned(reinterpret_cast<const std::uint8_t*>(text));
  }

  /// Adds the cells that end before the first quote, space or control character, a vector at a time. In a
  /// row of numbers these are all but the last. Returns the start of the next.
  const char* take_bare_cells(const char* cell) {
    for (const char* block = cell; result_.cells.size() < limits::columns; block += bytes::size) {
      const bytes text = load(block);
      const std::uint64_t separators = (text == separators_).mask();
      const std::uint64_t stops = (text <= bytes('"')).mask() & ~separators;
      for (std::uint64_t left = separators & (stops - 1) & ~stops; left != 0; left &= left - 1) {
        const char* separator = block + std::countr_zero(left);
        result_.cells.emplace_back(cell, separator - cell);
        cell = separator + 1;
      }
      if (stops != 0) break;
    }
    return cell;
  }

  const char* find_delimiter(const char* cursor) const {
    for (;; cursor += bytes::size) {
      const bytes text = load(cursor);
      const auto found = ((text == separators_) | (text == bytes('\n')) | (text == bytes('\r'))).mask();
      if (found != 0) return cursor + std::countr_zero(found);
    }
  }

  void add_cell(const char* begin, const char* end) {
    while (end != begin && is_space(end[-1])) --end;
    result_.cells.emplace_back(begin, end - begin);
  }

  // Each of these adds a cell and returns its delimiter, or else null, having set `failure_`.

  const char* take_plain(const char* cursor) {
    const char* delimiter = find_delimiter(cursor);
    add_cell(cursor, delimiter);
    return delimiter;
  }

  const char* take_quoted(const char* opening) {
    bool has_escapes = false;
    const char* closing = std::find(opening + 1, end_, '"');
    for (; closing != end_ && closing[1] == '"'; closing = std::find(closing + 2, end_, '"'))
      has_escapes = true;
    if (closing == end_) return fail(at_end_ ? split_status::unclosed_quote : split_status::needs_more_text);

    const std::size_t line_breaks = count_line_breaks(opening, closing);
    const char* delimiter = skip_spaces(closing + 1);
    if (*delimiter != separator_ && *delimiter != '\n' && *delimiter != '\r') {
      // Such as: "Best" hotels. The quotes are then part of the text.
      return line_breaks == 0 ? take_plain(opening) : fail(split_status::unclosed_quote);
    }
    result_.lines += line_breaks;
    add_cell(std::find_if_not(opening + 1, closing, is_space), closing);
    if (has_escapes) unescape(result_.cells.back());
    return delimiter;
  }

  const char* fail(split_status failure) {
    failure_ = failure;
    return nullptr;
  }

  static std::size_t count_line_breaks(const char* begin, const char* end) {
    return std::count_if(begin, end,
                         [](const char& c) { return c == '\n' || (c == '\r' && (&c)[1] != '\n'); });
  }

  void unescape(std::string_view& cell) {
    std::string& text = result_.unescaped.emplace_front();
    for (std::size_t i = 0; i < cell.size(); i += cell[i] == '"' ? 2 : 1) text += cell[i];
    const std::size_t size = text.size();
    cell = std::string_view(text.append(text_buffer::padding, '\n')).substr(0, size);
  }

  const char* end_;
  bool at_end_;
  char separator_;
  bytes separators_;
  record& result_;
  split_status failure_ = split_status::complete;
};

}  // namespace

std::size_t record::filled() const { return cells.size() - std::ranges::count(cells, std::string_view()); }

split_status split_record(const text_buffer& text, std::size_t offset, char separator, record& result) {
  return splitter(text, separator, result).split(text.pending().data() + offset);
}

}  // namespace ingot::io
