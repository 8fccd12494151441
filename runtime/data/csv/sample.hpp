#pragma once

#include "data/csv/cell.hpp"
#include "data/csv/record.hpp"
#include "data/csv/text_buffer.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace ingot::io {

struct sampled_record : record {
  std::size_t offset = 0;  // in the pending text
  std::size_t line = 0;    // on which it starts, from 1
  std::vector<cell_kind> kinds;
};

/// The first records of a file that are not empty, split at the separator that suits them best.
struct sample {
  char separator = ',';
  std::size_t width = 0;  // the commonest number of cells
  std::vector<sampled_record> records{};
};

/// Extends `text` as needed and consumes none of it.
sample take_sample(text_buffer& text);

/// What most of a column's values are; `missing` if it has none. A tie goes to numbers.
cell_kind usual_kind(std::span<const sampled_record> records, std::size_t column);

}  // namespace ingot::io
