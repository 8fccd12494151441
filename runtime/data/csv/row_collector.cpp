#include "data/csv/row_collector.hpp"

#include "data/messages.hpp"
#include "data/narrowing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ingot::io {
namespace {

enum class encoding { one_hot, index };

/// Replaces each code with its category's position, or with a one-hot vector.
samples encode(const table& file, samples coded, std::span<const column_reader> readers, encoding how) {
  if (std::ranges::none_of(readers, &column_reader::is_categorical)) return coded;

  const auto width_of = [&](const column_reader& reader) {
    return how == encoding::one_hot ? reader.description().width() : 1;
  };
  samples result;
  for (std::size_t j = 0; j < readers.size(); ++j) {
    result.shape[0] += width_of(readers[j]);
    if (!coded.origins.empty())
      result.origins.resize(result.shape[0], readers[j].is_categorical() ? 0 : coded.origins[j]);
  }
  check_fits_in_memory(file.path(), coded.rows(), result.width());
  result.values.resize(coded.rows() * result.width());

  float* out = result.values.data();
  for (std::size_t row = 0; row < coded.values.size(); row += readers.size()) {
    for (std::size_t j = 0; j < readers.size(); out += width_of(readers[j++])) {
      const float value = coded.values[row + j];
      if (!readers[j].is_categorical() || std::isnan(value)) {
        std::fill_n(out, width_of(readers[j]), value);
        continue;
      }
      const std::size_t position = readers[j].position(static_cast<std::size_t>(coded.origin(j) + value));
      how == encoding::one_hot ? out[position] = 1 : * out = static_cast<float>(position);
    }
  }
  return result;
}

}  // namespace

row_collector::row_collector(selection& columns, std::size_t expected_rows) : file_(columns.file) {
  for (const std::vector<column_reader>* readers : columns.roles()) width_ += readers->size();
  block_rows_ = rows_in_block(width_);
  // Room that is never touched costs no memory, whereas growing holds two copies for a moment.
  constexpr std::size_t most_reserved_values = std::size_t{1} << 28;
  const std::size_t reserved_rows =
      std::min(expected_rows + expected_rows / 4, most_reserved_values / width_);
  for (std::vector<column_reader>* readers : columns.roles()) {
    role& added = roles_.emplace_back(role{.readers = *readers});
    added.gaps.resize(readers->size());
    added.block.resize(block_rows_ * readers->size());
    added.narrowed.shape = {readers->size()};
    added.narrowed.values.reserve(reserved_rows * readers->size());
  }
}

bool row_collector::read_row() {
  is_complete_ = true;
  for (role& part : roles_) {
    double* row = part.block.data() + rows_in_block_ * part.readers.size();
    for (std::size_t j = 0; j < part.readers.size(); ++j) {
      row[j] = part.readers[j].check(file_);
      if (std::isnan(row[j])) {
        is_complete_ = false;
        ++part.gaps[j];
      }
    }
  }
  return is_complete_;
}

void row_collector::keep_row() {
  for (role& part : roles_) {
    double* row = part.block.data() + rows_in_block_ * part.readers.size();
    for (std::size_t j = 0; j < part.readers.size(); ++j) {
      column_reader& reader = part.readers[j];
      if (reader.is_categorical()) row[j] = is_complete_ ? static_cast<double>(reader.code(file_)) : NAN;
    }
  }
  ++rows_;
  if (++rows_in_block_ == block_rows_) narrow_block();
}

void row_collector::narrow_block() {
  check_fits_in_memory(file_.path(), rows_, width_);
  for (role& part : roles_)
    append_narrowed(part.narrowed, std::span(part.block).first(rows_in_block_ * part.readers.size()));
  rows_in_block_ = 0;
}

std::string row_collector::describe_gaps() const {
  std::vector<std::string> columns;
  for (const role& part : roles_) {
    for (std::size_t j = 0; j < part.readers.size(); ++j) {
      if (part.gaps[j] == 0) continue;
      columns.push_back(
          fmt::format("{} in column {}", part.gaps[j], quote(part.readers[j].description().name)));
    }
  }
  return list(columns, 10);
}

dataset row_collector::finish() {
  narrow_block();
  const auto encoded = [&](role& part, encoding how) {
    return encode(file_, std::move(part.narrowed), part.readers, how);
  };
  return {.inputs = encoded(roles_[0], encoding::one_hot),
          .targets = encoded(roles_[1], encoding::index),
          .black_box = encoded(roles_[2], encoding::index)};
}

}  // namespace ingot::io
