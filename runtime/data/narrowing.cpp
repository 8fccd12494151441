#include "data/narrowing.hpp"

#include "data/limits.hpp"
#include "data/messages.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace ingot::io {
namespace {

/// The median, if a float would spend 10 of its 24 bits on the distance from zero; otherwise zero.
/// Quartiles ignore outliers, and a column with no spread is given a unit one, so that small whole numbers
/// stay as they are.
double choose_origin(std::vector<double>& column) {
  if (column.empty()) return 0;
  std::ranges::sort(column);
  const std::size_t quarter = (column.size() + 1) / 4;
  const double median = column[column.size() / 2];
  const double spread = column[column.size() - 1 - quarter] - column[quarter];
  return std::abs(median) > 1024 * (spread > 0 ? spread : 1) ? median : 0;
}

std::vector<double> choose_origins(std::span<const double> values, std::size_t width) {
  constexpr std::size_t most_rows = 127;
  const std::size_t rows = values.size() / width, sampled = std::min(rows, most_rows);
  std::vector<double> origins(width), column;
  for (std::size_t j = 0; j < width; ++j) {
    column.clear();
    for (std::size_t i = 0; i < sampled; ++i) {
      const double value = values[i * rows / sampled * width + j];
      if (std::isfinite(value)) column.push_back(value);
    }
    origins[j] = choose_origin(column);
  }
  if (std::ranges::all_of(origins, [](double origin) { return origin == 0; })) return {};
  return origins;
}

}  // namespace

void append_narrowed(samples& to, std::span<const double> values) {
  if (values.empty()) return;
  const std::size_t width = to.width();
  if (to.empty()) to.origins = choose_origins(values, width);
  to.values.insert(to.values.end(), values.begin(), values.end());
  if (to.origins.empty()) return;
  const std::span appended = std::span(to.values).last(values.size());
  for (std::size_t row = 0; row < values.size(); row += width) {
    for (std::size_t j = 0; j < width; ++j)
      appended[row + j] = static_cast<float>(values[row + j] - to.origins[j]);
  }
}

std::size_t rows_in_block(std::size_t width) {
  constexpr std::size_t block_values = 1 << 15, fewest_rows = 7;
  return std::max(fewest_rows, block_values / std::max<std::size_t>(width, 1));
}

void check_fits_in_memory(const std::filesystem::path& source, std::size_t rows, std::size_t width) {
  if (width > 0 && rows > limits::values_in_memory / width) {
    refuse_file(source, "{} rows of {} values are over the limit of {} values in memory", rows, width,
                limits::values_in_memory);
  }
}

}  // namespace ingot::io
