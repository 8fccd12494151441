// Small constant matrices applied along one or two axes, in registers: Winograd's transforms.
#pragma once

#include <utility>

#include <ingot/kernels/vector.hpp>

namespace ingot::kernels::INGOT_TARGET {

/// Row-major, with one row for each output.
template <index Outputs, index Inputs>
struct matrix {
  static constexpr index outputs = Outputs, inputs = Inputs;
  float at[Outputs][Inputs];

  /// Where to start a row's sum: at a 1 if it has one, which saves a multiplication.
  [[nodiscard]] constexpr index leading(index row) const {
    index found = 0;
    for (index i = 0; i < Inputs; ++i) {
      if (at[row][found] != 1 && at[row][i] != 0) found = i;
    }
    return found;
  }
};

inline constexpr matrix<1, 1> unchanged{{{1}}};

/// Row `Row` of the matrix times `x`. Zeros cost nothing.
template <const auto& Matrix, index Row>
INGOT_INLINE vec row_times(const vec (&x)[Matrix.inputs]) {
  constexpr index first = Matrix.leading(Row);
  vec total = splat(Matrix.at[Row][first]) * x[first];
  INGOT_UNROLL for (index i = 0; i < Matrix.inputs; ++i) {
    if (i != first && Matrix.at[Row][i] != 0) total += splat(Matrix.at[Row][i]) * x[i];
  }
  return total;
}

template <const auto& Matrix>
INGOT_INLINE void times(const vec (&x)[Matrix.inputs], vec (&y)[Matrix.outputs]) {
  [&]<index... Row>(std::integer_sequence<index, Row...>) __attribute__((always_inline)) {
    ((y[Row] = row_times<Matrix, Row>(x)), ...);
  }(std::make_integer_sequence<index, Matrix.outputs>{});
}

/// Calls `write(a, b, y)` with y = the sum over i and j of First[a][i] Second[b][j] read(i, j).
template <const auto& First, const auto& Second, class Read, class Write>
INGOT_INLINE void transform(Read read, Write write) {
  vec half[First.outputs][Second.inputs];
  INGOT_UNROLL for (index j = 0; j < Second.inputs; ++j) {
    vec x[First.inputs];
    vec y[First.outputs];
    INGOT_UNROLL for (index i = 0; i < First.inputs; ++i) x[i] = read(i, j);
    times<First>(x, y);
    INGOT_UNROLL for (index a = 0; a < First.outputs; ++a) half[a][j] = y[a];
  }
  INGOT_UNROLL for (index a = 0; a < First.outputs; ++a) {
    vec y[Second.outputs];
    times<Second>(half[a], y);
    INGOT_UNROLL for (index b = 0; b < Second.outputs; ++b) write(a, b, y[b]);
  }
}

}  // namespace ingot::kernels::INGOT_TARGET
