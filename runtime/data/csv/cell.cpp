#include "data/csv/cell.hpp"

#include "data/csv/number.hpp"
#include "data/text.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>

namespace ingot::io {
namespace {

constexpr std::string_view digits = "0123456789";

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

bool is_month(std::string_view word) {
  constexpr auto months =
      std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july",
                                       "august", "september", "october", "november", "december"});
  const std::string start = folded(word);
  return start.size() >= 3 &&
         std::ranges::any_of(months, [&](auto month) { return month.starts_with(start); });
}

/// One letter for each of the first three parts: y for four digits, d for one or two, m for a month's name.
std::string date_pattern(std::string_view cell) {
  std::string pattern;
  while (pattern.size() < 3 && !cell.empty()) {
    const bool numeric = is_digit(cell.front());
    const std::size_t length = std::ranges::find_if_not(cell, numeric ? is_digit : is_letter) - cell.begin();
    if (numeric) {
      pattern += length == 4 ? 'y' : length <= 2 ? 'd' : '?';
    } else {
      pattern += is_month(cell.substr(0, length)) ? 'm' : '?';
    }
    cell.remove_prefix(std::min(cell.find_first_not_of("-/.,: ", length), cell.size()));
  }
  return pattern;
}

bool looks_like_date(std::string_view cell) {
  const std::string pattern = date_pattern(cell);
  // Ranges such as 10-20 and versions such as 1.2.3 are categories.
  if (pattern == "dd") return cell.find(':') != std::string_view::npos;
  if (pattern == "ddd") return cell.find_first_of("/:") != std::string_view::npos;
  constexpr auto patterns = std::to_array<std::string_view>({"ydd", "ddy", "ymd", "dmy", "mdy", "dmd"});
  return std::ranges::count(patterns, pattern) > 0;
}

/// Grouped digits, currency, per cent, accountants' signs, or a fraction followed by its unit.
bool looks_like_number(std::string_view cell) {
  const std::string word = folded(cell.substr(cell.starts_with('-') || cell.starts_with('+') ? 1 : 0));
  if (word == "inf" || word == "infinity") return true;
  const std::size_t first = cell.find_first_of(digits), last = cell.find_last_of(digits);
  if (first == std::string_view::npos) return false;
  const auto only = [](std::string_view text, std::string_view allowed) {
    return text.find_first_not_of(allowed) == std::string_view::npos;
  };
  constexpr std::string_view decorations = "+-()%$€£¥− \u00A0", figures = "0123456789.,' \u00A0\u202F";
  const std::string_view figure = cell.substr(first, last + 1 - first), suffix = cell.substr(last + 1);
  if (!only(cell.substr(0, first), decorations) || !only(figure, figures)) return false;
  return only(suffix, decorations) || (suffix.starts_with(' ') && !only(figure, digits));
}

/// Days, from such as "T09:30", " 09:30:15.5Z" or " 09:30:15-05:00".
std::optional<double> parse_time(const char* text) {
  unsigned hours = 0, minutes = 0;
  int used = 0;
  // NOLINTBEGIN(bugprone-unchecked-string-to-number-conversion): the widths rule out overflow
  if (std::sscanf(text, "%*1[T ]%2u:%2u%n", &hours, &minutes, &used) != 2 || hours > 23 || minutes > 59)
    return {};
  std::string_view rest = text + used;
  double seconds = hours * 3600.0 + minutes * 60.0;
  if (rest.starts_with(':')) {
    const std::string_view field = rest.substr(1, rest.find_first_not_of(".0123456789", 1) - 1);
    const auto value = parse_number(field, '.');
    if (!value || *value >= 61) return {};
    seconds += *value;
    rest.remove_prefix(1 + field.size());
  }
  if (!rest.empty() && rest != "Z") {
    const std::string zone(rest);
    const bool read = std::sscanf(zone.c_str(), "%*1[+-]%2u:%2u%n", &hours, &minutes, &used) == 2;
    if (!read || zone[used] != '\0') return {};
    seconds += (zone.front() == '+' ? -1 : 1) * (hours * 3600.0 + minutes * 60.0);
  }
  // NOLINTEND(bugprone-unchecked-string-to-number-conversion)
  return seconds / 86400;
}

}  // namespace

cell_kind kind_of(std::string_view cell) {
  if (is_missing(cell)) return cell_kind::missing;
  if (parse_displayed_number(cell, '.') || parse_displayed_number(cell, ',')) return cell_kind::number;
  if (looks_like_date(cell)) return cell_kind::date;
  return looks_like_number(cell) ? cell_kind::number : cell_kind::word;
}

bool is_missing(std::string_view cell) {
  // Letter case counts: Na is an element and Nan a name.
  constexpr auto spellings = std::to_array<std::string_view>(
      {"", "NA", "NaN", "?", "nan", "NAN", "-nan", "N/A", "n/a", "#N/A", "<NA>", "NULL", "null"});
  return std::ranges::find(spellings, cell) != spellings.end();
}

std::optional<double> parse_date(std::string_view cell) {
  if (date_pattern(cell) != "ydd") return {};
  const std::string text(cell);
  int year = 0, used = 0;
  unsigned month = 0, day = 0;
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the widths rule out overflow
  if (std::sscanf(text.c_str(), "%4d%*1[-/.]%2u%*1[-/.]%2u%n", &year, &month, &day, &used) != 3) return {};
  const std::chrono::year_month_day date{std::chrono::year(year), std::chrono::month(month),
                                         std::chrono::day(day)};
  const auto time = used == std::ssize(text) ? 0 : parse_time(&text[used]);
  if (!date.ok() || !time) return {};
  return static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()) + *time;
}

}  // namespace ingot::io
