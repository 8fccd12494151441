#include <ingot/data/csv_writer.hpp>

#include "data/csv/number.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace ingot {
namespace {

/// Whether a spreadsheet would evaluate a cell that starts with this text. It reads -1 as the number.
bool starts_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n\"");
  return first != std::string_view::npos &&
         std::string_view("=+-@").find(text[first]) != std::string_view::npos && !io::parse_number(text, '.');
}

}  // namespace

csv_writer::csv_writer(const std::filesystem::path& path, std::span<const std::string> header) : file_(path) {
  for (const std::string& name : header) text(name);
  if (!header.empty()) end_row();
}

void csv_writer::start_cell() {
  if (cells_in_row_++ > 0) pending_ += ',';
}

template <class Number>
void csv_writer::append_number(Number value) {
  start_cell();
  if (std::isnan(value)) return;
  std::array<char, 32> digits;
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
  pending_.append(digits.data(), end - digits.data());
}

void csv_writer::number(float value) { append_number(value); }
void csv_writer::number(double value) { append_number(value); }
void csv_writer::empty() { start_cell(); }

void csv_writer::text(std::string_view value) {
  start_cell();
  const bool quoted = value.find_first_of(",\";\t\r\n") != std::string_view::npos;
  if (quoted) pending_ += '"';
  while (!value.empty()) {
    // Where semicolons or tabs separate cells, a spreadsheet starts one after each, in spite of our quotes.
    const std::string_view part =
        value.substr(0, std::min(value.find_first_of(";\t\r\n"), value.size() - 1) + 1);
    if (starts_formula(part)) pending_ += '\'';
    for (const char c : part) pending_.append(c == '"' ? 2 : 1, c);
    value.remove_prefix(part.size());
  }
  if (quoted) pending_ += '"';
}

void csv_writer::end_row() {
  if (pending_.size() == row_start_) pending_ += "\"\"";  // readers would skip a blank line
  pending_ += '\n';
  constexpr std::size_t block_bytes = 1 << 16;
  if (pending_.size() >= block_bytes) {
    file_.write(pending_);
    pending_.clear();
  }
  row_start_ = pending_.size();
  cells_in_row_ = 0;
}

void csv_writer::commit() {
  file_.write(pending_);
  file_.commit();
}

}  // namespace ingot
