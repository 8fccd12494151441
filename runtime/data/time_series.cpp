#include <algorithm>
#include <chrono>
#include <cmath>
#include <ingot/data/csv.hpp>
#include <ingot/data/time_series.hpp>
#include <map>

#include "data/limits.hpp"
#include "data/messages.hpp"
#include "data/text.hpp"

namespace ingot {
namespace {

std::string date_of(double days) {
  const std::chrono::year_month_day date(
      std::chrono::sys_days(std::chrono::days(static_cast<int>(std::floor(days)))));
  return fmt::format("{}-{:02}-{:02}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()});
}

}  // namespace

std::vector<time_series> read_series(const std::filesystem::path& path, const series_columns& columns) {
  const raw_columns table =
      read_columns(path, {.numbers = {columns.value}, .texts = {columns.name}, .dates = {columns.date}});
  std::map<std::string_view, std::map<double, double>> by_name;
  for (std::size_t row = 0; row < table.numbers[0].size(); ++row) {
    const std::string& name = table.texts[0][row];
    const double days = table.dates[0][row], value = table.numbers[0][row];
    if (std::isnan(value)) continue;
    if (name.empty() || std::isnan(days))
      io::refuse_file(path, "row {} of the data has nothing in the column {}", row + 1,
                      io::quote(name.empty() ? columns.name : columns.date));
    if (!by_name[name].emplace(days, value).second)
      io::refuse_file(path, "{} has two values at one time on {}", io::quote(name), date_of(days));
  }
  if (by_name.empty()) io::refuse_file(path, "the column {} holds no values", io::quote(columns.value));

  std::vector<time_series> all;
  std::map<std::string, std::string_view> spellings;
  for (const auto& [name, by_date] : by_name) {
    if (const auto [first, is_new] = spellings.emplace(io::folded(name), name); !is_new)
      io::refuse_file(path,
                      "{} and {} differ only in letter case, spacing or encoding; spell one series one way",
                      io::quote(first->second), io::quote(name));
    all.push_back({.name = std::string(name)});
    for (const auto& [days, value] : by_date) all.back().values.push_back(value);
  }
  return all;
}

samples sliding_windows(std::span<const time_series> all, std::size_t length, std::size_t stride) {
  if (length == 0 || stride == 0) io::refuse("a window's length and stride must be at least 1");
  const auto windows_in = [&](const time_series& one) {
    return one.values.size() < length ? 0 : (one.values.size() - length) / stride + 1;
  };
  std::size_t count = 0;
  for (const time_series& one : all) count += windows_in(one);
  if (count == 0) io::refuse("no series has the {} values that fill a window", length);
  if (count > io::limits::values_in_memory / length)
    io::refuse("{} windows of {} values are more than a data set holds; take a longer stride", count, length);

  std::vector<double> values;
  values.reserve(count * length);
  for (const time_series& one : all)
    for (std::size_t window = 0; window < windows_in(one); ++window) {
      const std::span run = std::span(one.values).subspan(window * stride, length);
      values.insert(values.end(), run.begin(), run.end());
    }
  return make_samples(values, {length});
}

}  // namespace ingot
