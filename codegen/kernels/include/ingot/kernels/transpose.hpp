// Changing which dimension of a tensor lies in the lanes.
#pragma once

#include <ingot/kernels/tile.hpp>

namespace ingot::kernels::INGOT_TARGET {

/// Reads a grid by `read(point)`, with columns in the lanes, and writes it by
/// `write(point, values)`, with rows in the lanes. Spans' rests are modulo `lanes`.
template <index RowRest, index ColumnRest, class Read, class Write>
INGOT_INLINE void transpose_grid(span<RowRest> rows, span<ColumnRest> columns, Read read, Write write) {
  cut<1, 1, lanes>(rows, [&](auto, index row, index height) __attribute__((always_inline)) {
    cut<1, 1, lanes>(columns, [&](auto, index column, index width) __attribute__((always_inline, flatten)) {
      vec square[lanes];
      INGOT_UNROLL for (index i = 0; i < lanes; ++i) square[i] =
          read(point{row + smaller(i, height - 1), column, width, row});
      transpose(square);
      INGOT_UNROLL for (index j = 0; j < lanes; ++j) {
        if (j < width) write(point{row, column + j, height, row}, square[j]);
      }
    });
  });
}

}  // namespace ingot::kernels::INGOT_TARGET
