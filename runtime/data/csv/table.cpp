#include "data/csv/table.hpp"

#include "data/limits.hpp"
#include "data/messages.hpp"
#include "data/text.hpp"

#include <algorithm>
#include <limits>

namespace ingot::io {
namespace {

constexpr std::size_t ambiguous = -1;

std::vector<std::string> joined(table::name_lists lists) {
  std::vector<std::string> all;
  for (const auto names : lists) all.insert(all.end(), names.begin(), names.end());
  return all;
}

void add_name(std::unordered_map<std::string, std::size_t>& index, const std::string& name,
              std::size_t column) {
  const auto [entry, is_new] = index.emplace(name, column);
  if (!is_new) entry->second = ambiguous;
}

[[noreturn]] void refuse_absent(const table& file, std::span<const std::string> absent) {
  const layout& form = file.form();
  std::vector<std::string> names;
  names.reserve(form.columns.size());
  for (const table_column& column : form.columns) names.push_back(column.name);
  refuse_file(file.path(), "there is no column {}; {}{}", quoted_list(absent),
              form.has_header
                  ? "the header has " + quoted_list(names)
                  : fmt::format("the table has no header, so its columns are numbered 1 to {}", names.size()),
              names.size() == 1 ? " (columns must be separated by commas, semicolons or tabs)" : "");
}

bool is_ambiguous(std::string_view cell, const layout& form) {
  return std::ranges::any_of(form.doubtful_marks, [&](char mark) { return could_be_grouped(cell, mark); });
}

std::string why_not_a_number(std::string_view cell, const layout& form) {
  if (is_ambiguous(cell, form)) {
    return "could be a fraction or have a thousands separator; save the table with commas between cells, "
           "decimal points and no thousands separators";
  }
  if (parse_displayed_number(cell, form.decimal_mark) || folded(cell).ends_with("inf") ||
      folded(cell).ends_with("infinity")) {
    return "is infinite or too large for a float";
  }
  if (const char other = other_mark(form.decimal_mark); parse_number(cell, other))
    return fmt::format("has '{}' where the table's decimal mark is '{}'", other, form.decimal_mark);
  if (kind_of(cell) == cell_kind::number) {
    return "is not a plain number; save the column without units, brackets or other signs";
  }
  return "is not a number; correct it, empty it, or make the column categorical";
}

}  // namespace

table::table(const std::filesystem::path& path, name_lists wanted)
    : text_(path), layout_(find_layout(text_, joined(wanted))), next_line_(layout_.first_row_line) {
  if (layout_.columns.empty()) {
    while (next_record() && record_.filled() == 0) continue;  // names the cause, if a record cannot be split
    refuse_file(path, "there is no table at the start of the file");
  }
  text_.consume(layout_.first_row_offset);
  for (std::size_t j = 0; j < layout_.columns.size(); ++j) {
    if (column_at(j).is_filler) continue;
    add_name(by_name_, column_at(j).name, j);
    add_name(by_folded_name_, folded(column_at(j).name), j);
  }
}

std::vector<std::size_t> table::find_columns(std::span<const std::string> names) const {
  std::vector<std::size_t> found;
  std::vector<std::string> absent;
  for (const std::string& name : names) {
    std::optional<std::size_t> index = as_position(name, layout_.columns.size());
    if (const auto loose = by_folded_name_.find(folded(name)); loose != by_folded_name_.end())
      index = loose->second;
    if (const auto exact = by_name_.find(name); exact != by_name_.end()) index = exact->second;
    if (index == ambiguous) refuse_file(path(), "more than one column is named {}; rename them", quote(name));
    index ? found.push_back(*index) : absent.push_back(name);
  }
  if (!absent.empty()) refuse_absent(*this, absent);
  return found;
}

bool table::next_record() {
  split_status status{};
  for (;; text_.extend()) {
    if (text_.pending().empty() && text_.at_end()) return false;
    status = split_record(text_, 0, layout_.separator, record_);
    if (status != split_status::needs_more_text || text_.pending().size() > limits::record_bytes) break;
  }
  line_ = next_line_;
  if (status == split_status::unclosed_quote)
    refuse_file(path(), "a quote on line {} is never closed", line_);
  if (status == split_status::too_many_cells) {
    refuse_file(path(), "line {} is over the limit of {} columns", line_, limits::columns);
  }
  if (status == split_status::needs_more_text || record_.bytes > limits::record_bytes) {
    refuse_file(path(), "line {} is over the limit of {} bytes, or opens a quote that is never closed", line_,
                limits::record_bytes);
  }
  text_.consume(record_.bytes);
  next_line_ += record_.lines;
  return true;
}

bool table::next_row() {
  if (empty_rows_ > 0) {
    --empty_rows_;
    return true;
  }
  const std::size_t last_row_line = line_;
  for (std::size_t empty_rows = 0; next_record();) {
    if (record_.cells.front().empty() && record_.filled() == 0) {
      empty_rows += record_.is_blank_line() ? 0 : 1;
      continue;
    }
    if (record_.cells.size() != layout_.columns.size()) check_width();
    watch_for_totals();
    empty_rows_ = empty_rows;
    return true;
  }
  if (totals_rows_ == 1 && totals_line_ == last_row_line) {
    refuse_file(path(), "line {} holds totals, not data; remove it", totals_line_);
  }
  return false;
}

void table::check_width() {
  const std::size_t found = record_.cells.size(), filled = record_.filled(),
                    expected = layout_.columns.size();
  record_.cells.resize(expected);
  if (found >= layout_.fewest_cells && record_.filled() == filled) return;
  refuse_file(
      path(), "line {} has {}, but {} {}{}", line_, count_of(found, "cell"),
      layout_.has_header ? "the header has" : "other lines have", expected,
      found > expected && layout_.separator == ',' ? "; a value that holds a comma must be in quotes" : "");
}

void table::watch_for_totals() {
  const std::string_view label = *std::ranges::find_if_not(record_.cells, &std::string_view::empty);
  if (label.front() < 'A' || label.size() > sizeof "Grand total:") return;
  const std::string word = folded(label.substr(0, label.find(':')));
  if (word == "total" || word == "totals" || word == "grandtotal" || word == "sum") {
    ++totals_rows_;
    totals_line_ = line_;
  }
}

double table::any_number(std::size_t column) const {
  const std::string_view text = cell(column);
  const std::optional<double> value = parse_displayed_number(text, layout_.decimal_mark);
  if (value && std::isfinite(static_cast<float>(*value)) && !is_ambiguous(text, layout_)) return *value;
  if (!is_missing(text)) refuse_as_number(line_, column, text);
  return std::numeric_limits<double>::quiet_NaN();
}

std::string_view table::text(std::size_t column) const {
  if (!is_utf8(cell(column))) refuse_cell(line_, column, "the text is not UTF-8; save the table in UTF-8");
  return cell(column);
}

void table::refuse_cell(std::size_t line, std::size_t column, std::string_view cause) const {
  refuse_file(path(), "line {}, column {}{}: {}", line, column + 1,
              layout_.has_header ? fmt::format(" ({})", quote(column_at(column).name)) : "", cause);
}

void table::refuse_as_number(std::size_t line, std::size_t column, std::string_view cell) const {
  refuse_cell(line, column, fmt::format("{} {}", quote(cell), why_not_a_number(cell, layout_)));
}

}  // namespace ingot::io
