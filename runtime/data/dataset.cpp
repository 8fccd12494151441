#include <ingot/data/dataset.hpp>

#include "data/messages.hpp"

#include <algorithm>

namespace ingot {
namespace {

template <class Number>
samples in_rows(std::size_t rows, std::span<const Number> values, std::string_view role) {
  if (rows == 0 || values.size() % rows != 0) {
    io::refuse("{} {} do not divide into {}", values.size(), role, io::count_of(rows, "row"));
  }
  return make_samples(values, {values.size() / rows});
}

samples select_if_any(const samples& from, std::span<const std::size_t> rows) {
  return from.empty() ? from : select_rows(from, rows);
}

}  // namespace

dataset make_dataset(std::size_t rows, std::span<const float> inputs, std::span<const float> targets) {
  return {.inputs = in_rows(rows, inputs, "inputs"), .targets = in_rows(rows, targets, "targets")};
}

dataset make_dataset(std::size_t rows, std::span<const double> inputs, std::span<const double> targets) {
  return {.inputs = in_rows(rows, inputs, "inputs"), .targets = in_rows(rows, targets, "targets")};
}

dataset select_rows(const dataset& from, std::span<const std::size_t> rows) {
  dataset result{.inputs = select_rows(from.inputs, rows),
                 .targets = select_if_any(from.targets, rows),
                 .black_box = select_if_any(from.black_box, rows),
                 .schema = from.schema};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (std::ranges::binary_search(from.incomplete_rows, rows[i])) result.incomplete_rows.push_back(i);
  }
  return result;
}

}  // namespace ingot
