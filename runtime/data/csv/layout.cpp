#include "data/csv/layout.hpp"

#include "data/csv/number.hpp"
#include "data/csv/sample.hpp"
#include "data/messages.hpp"
#include "data/text.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace ingot::io {
namespace {

using record_span = std::span<const sampled_record>;

/// pandas names its columns 0, 1, 2 and so on when nobody else has.
bool is_pandas_numbering(const sampled_record& first, const sampled_record& second) {
  const bool has_index = first.cells.front().empty();
  const std::span names = std::span(first.cells).subspan(has_index ? 1 : 0);
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] != std::to_string(i)) return false;
  }
  if (has_index) return true;
  const auto fractions =
      std::ranges::count_if(second.cells, [](auto cell) { return cell.find('.') != cell.npos; });
  return names.size() >= 3 && 2 * fractions > std::ssize(names);
}

class header_finder {
 public:
  header_finder(const sample& start, std::span<const std::string> wanted)
      : records_(start.records), width_(start.width) {
    for (std::size_t j = 0; j < width_; ++j)
      kinds_.push_back(usual_kind(records_.subspan(records_.size() / 2), j));
    for (const std::string& name : wanted) {
      if (!as_position(name, width_)) wanted_.insert(folded(name));
    }
  }

  /// The line above the data that names most of the wanted columns, or else the fullest that reads as names.
  std::optional<std::size_t> find() const {
    if (records_.size() > 1 && is_pandas_numbering(records_[0], records_[1])) return 0;
    constexpr std::size_t most_title_lines = 100;
    std::optional<std::size_t> best;
    std::pair<std::size_t, std::size_t> best_rank;
    std::size_t fullest_data = 0;

    // One line of details, such as "Rows,150", can pass for data.
    for (std::size_t i = 0, data_rows = 0; i < std::min(records_.size(), most_title_lines) && data_rows < 2;
         ++i) {
      const sampled_record& line = records_[i];
      const bool is_wide = 2 * line.filled() >= width_ && (line.filled() > 1 || line.cells.size() == width_);
      const bool is_names = is_wide && reads_as_names(i);
      const std::pair rank(wanted_names_in(line), line.filled());
      if ((rank.first > 0 || (is_names && line.filled() > fullest_data)) && rank > best_rank) {
        best = i;
        best_rank = rank;
      } else if (is_wide && line.cells.size() == width_ && (!is_names || (best && !has_numbers()))) {
        ++data_rows;
        fullest_data = std::max(fullest_data, line.filled());
      }
    }
    return best;
  }

 private:
  static bool is_value(cell_kind kind) { return kind == cell_kind::number || kind == cell_kind::date; }
  bool has_numbers() const { return std::ranges::any_of(kinds_, is_value); }

  std::size_t wanted_names_in(const sampled_record& line) const {
    return std::ranges::count_if(line.cells,
                                 [&](auto cell) { return !cell.empty() && wanted_.contains(folded(cell)); });
  }

  bool reads_as_names(std::size_t index) const {
    const sampled_record& line = records_[index];
    std::size_t words = 0, values = 0;
    for (std::size_t j = 0; j < std::min(width_, line.kinds.size()); ++j) {
      words += is_value(kinds_[j]) && line.kinds[j] == cell_kind::word ? 1 : 0;
      values += is_value(line.kinds[j]) ? 1 : 0;
    }
    if (words > 0 || values > 0) return words > values;
    // Among words alone, a name is one that does not come again in its column.
    return std::ranges::none_of(records_.subspan(index + 1), [&](const sampled_record& later) {
      for (std::size_t j = 0; j < std::min(line.cells.size(), later.cells.size()); ++j) {
        if (!line.cells[j].empty() && line.cells[j] == later.cells[j]) return true;
      }
      return false;
    });
  }

  record_span records_;
  std::size_t width_;
  std::vector<cell_kind> kinds_;
  std::unordered_set<std::string> wanted_;
};

/// Over a table with no header, a title is a line that holds one piece of text.
std::size_t count_titles(const sample& start) {
  const auto is_title = [&](const sampled_record& line) {
    return start.width > 1 && line.filled() == 1 && line.kinds.front() == cell_kind::word;
  };
  return std::ranges::find_if_not(start.records, is_title) - start.records.begin();
}

/// R's write.table gives the rows' names no place in the header. They are quoted, or count from 1.
bool omits_row_names(const sampled_record& header, record_span rows) {
  std::unordered_set<std::string_view> seen;
  for (const sampled_record& row : rows) {
    if (row.cells.size() != header.cells.size() + 1 || !seen.insert(row.cells.front()).second) return false;
    if (!row.starts_quoted && (rows.size() < 3 || row.cells.front() != std::to_string(seen.size())))
      return false;
  }
  return usual_kind(rows, header.cells.size()) != cell_kind::missing;
}

std::vector<std::string_view> names_in(const text_buffer& text, const sampled_record& header,
                                       record_span rows) {
  std::vector<std::string_view> names = header.cells;
  for (const std::string_view name : names) {
    if (!is_utf8(name) || name.find('\0') != std::string_view::npos) {
      refuse_file(text.path(), "line {} is not UTF-8 text; save the table as CSV in UTF-8", header.line);
    }
  }
  if (omits_row_names(header, rows)) names.insert(names.begin(), "");
  return names;
}

void describe_columns(layout& result, std::span<const std::string_view> names, record_span rows) {
  bool among_indices = result.has_header;
  for (std::size_t j = 0; j < names.size(); ++j) {
    const cell_kind kind = usual_kind(rows, j);
    // An index that pandas or readr has read and written again gets such a name.
    among_indices &= names[j].empty() || names[j].starts_with("Unnamed: 0") || names[j] == "...1";
    const bool is_filler = among_indices || (names[j].empty() && kind == cell_kind::missing);
    result.columns.push_back(
        {names[j].empty() ? std::to_string(j + 1) : std::string(names[j]), kind, is_filler});
    if (!is_filler) result.fewest_cells = j + 1;
  }
}

/// How many cells are numbers only if `mark` is the decimal mark. Where commas separate the cells, 1.234 is
/// one of them.
std::size_t count_evidence(record_span rows, char mark, char separator) {
  const auto is_evidence = [&](std::string_view cell) {
    if (mark == '.' && separator == ',' && could_be_grouped(cell, mark)) return true;
    return parse_displayed_number(cell, mark) && !parse_displayed_number(cell, other_mark(mark));
  };
  std::size_t count = 0;
  for (const sampled_record& row : rows) count += std::ranges::count_if(row.cells, is_evidence);
  return count;
}

void find_decimal_mark(layout& result, record_span rows) {
  const std::size_t points = count_evidence(rows, '.', result.separator),
                    commas = count_evidence(rows, ',', result.separator);
  result.decimal_mark = commas > points ? ',' : '.';
  if ((points > 0) != (commas > 0)) return;
  // Semicolons are the separator of the countries where 1.234 is over a thousand.
  result.doubtful_marks = result.decimal_mark == ','               ? "."
                          : points == 0 && result.separator == ';' ? ".,"
                                                                   : ",";
}

}  // namespace

layout find_layout(text_buffer& text, std::span<const std::string> wanted) {
  const sample start = take_sample(text);
  layout result{.separator = start.separator};
  if (start.records.empty()) return result;

  const std::optional<std::size_t> header = header_finder(start, wanted).find();
  result.has_header = header.has_value();
  result.title_lines = header ? *header : count_titles(start);
  const std::size_t first_row = result.title_lines + (header ? 1 : 0);
  const record_span rows = record_span(start.records).subspan(first_row);
  if (!header && first_row > 0 && !rows.empty()) {  // empty rows under a title belong to it
    result.first_row_offset = rows.front().offset;
    result.first_row_line = rows.front().line;
  } else if (first_row > 0) {
    const sampled_record& above = start.records[first_row - 1];
    result.first_row_offset = above.offset + above.bytes;
    result.first_row_line = above.line + above.lines;
  }
  if (!rows.empty())
    result.bytes_in_row = (rows.back().offset + rows.back().bytes - rows.front().offset) / rows.size();
  describe_columns(
      result,
      header ? names_in(text, start.records[*header], rows) : std::vector<std::string_view>(start.width),
      rows);
  find_decimal_mark(result, rows);
  return result;
}

std::optional<std::size_t> as_position(std::string_view name, std::size_t column_count) {
  const std::size_t number = as_number<std::size_t>(name).value_or(0);
  if (number == 0 || number > column_count) return {};
  return number - 1;
}

}  // namespace ingot::io
