#include <ingot/data/samples.hpp>

#include "data/messages.hpp"
#include "data/narrowing.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace ingot {
namespace {

samples with_room_for(std::size_t count, std::vector<std::size_t> shape) {
  samples result{.shape = std::move(shape)};
  if (count > 0 && (result.width() == 0 || count % result.width() != 0)) {
    io::refuse("{} values do not make whole rows of {}", count, result.width());
  }
  result.values.reserve(count);
  return result;
}

void check_index(std::string_view noun, std::size_t index, std::size_t count) {
  if (index >= count) io::refuse("there is no {} {} among {}", noun, index, io::count_of(count, noun));
}

}  // namespace

std::size_t samples::width() const {
  return std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies());
}

std::size_t samples::rows() const { return empty() ? 0 : values.size() / width(); }

std::vector<double> samples::row(std::size_t index) const {
  check_index("row", index, rows());
  std::vector<double> copy(width());
  copy_rows(index, copy);
  return copy;
}

std::vector<double> samples::column(std::size_t index) const {
  check_index("column", index, width());
  std::vector<double> copy(rows());
  for (std::size_t i = 0; i < copy.size(); ++i) copy[i] = at(i, index);
  return copy;
}

void samples::copy_rows(std::size_t first, std::span<double> to) const {
  std::ranges::copy(std::span(values).subspan(first * width(), to.size()), to.begin());
  for (auto next = to.begin(); next != to.end() && !origins.empty();)
    for (const double added : origins) *next++ += added;
}

samples make_samples(std::span<const float> values, std::vector<std::size_t> shape) {
  samples result = with_room_for(values.size(), std::move(shape));
  result.values.assign(values.begin(), values.end());
  return result;
}

samples make_samples(std::span<const double> values, std::vector<std::size_t> shape) {
  samples result = with_room_for(values.size(), std::move(shape));
  io::append_narrowed(result, values);
  return result;
}

samples select_rows(const samples& from, std::span<const std::size_t> rows) {
  samples result{.shape = from.shape, .origins = from.origins};
  const std::size_t width = from.width(), available = from.rows();
  result.values.reserve(rows.size() * width);
  for (const std::size_t row : rows) {
    check_index("row", row, available);
    const std::span values = std::span(from.values).subspan(row * width, width);
    result.values.insert(result.values.end(), values.begin(), values.end());
  }
  return result;
}

}  // namespace ingot
