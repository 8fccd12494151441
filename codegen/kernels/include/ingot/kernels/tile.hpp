// The one register tile, which serves contractions, reductions and maps.
//
// A nest is a grid of rows and columns, each of which may stand for several loops. A tile is Height rows by
// Width column vectors of accumulators. What lies in the lanes is either
//   lanes_on::columns    consecutive columns, or
//   lanes_on::reduction  consecutive points of the innermost reduced loop. A vector is then one column, and
//                        the lanes are joined at the end.
// The tile knows nothing of memory. Its callers' functions load and store, at any alignment, for a `point`.
// They run unrolled, so loads that two points share are made once. Edges are the tile's job: no point is
// outside the grid, and `count` says how many lanes are. The other lanes may hold anything.
#pragma once

#include <ingot/kernels/shuffle.hpp>
#include <ingot/kernels/stream.hpp>

namespace ingot::kernels::INGOT_TARGET {

// A nest is a function of its own, or INGOT_INLINE if a call would show in its time. Its buffers do not
// overlap.
#define INGOT_NEST [[gnu::noinline]]
using in = const float* __restrict;
using out = float* __restrict;

enum class lanes_on { columns, reduction };

/// The rest of a span that is known only at run time.
inline constexpr index varying = -1;

/// Positions `first` to `last` - 1. After whole tiles, either none or `Rest` of them remain.
template <index Rest>
struct span {
  index first, last;
};

struct point {
  index row, column;
  index count;     ///< of lanes
  index tile_row;  ///< the first row of the tile
};

/// Digit of a flattened position: position / Place % Base, or position / Place if Base is 0.
template <std::uint32_t Place, std::uint32_t Base = 0>
INGOT_INLINE index digit(index position) {
  const auto high = static_cast<std::uint32_t>(position) / Place;
  if constexpr (Base == 0)
    return high;
  else
    return high % Base;
}

/// The offset of a position along a dimension that is cut into panels.
template <std::uint32_t Panel, index Stride>
INGOT_INLINE index in_panels(index position) {
  return digit<Panel>(position) * Stride + digit<1, Panel>(position);
}

/// A part of the grid. If `Ragged`, only its first `rows` rows exist.
template <lanes_on Lanes, index Height, index Width, bool Ragged>
struct block {
  static constexpr index column_step = Lanes == lanes_on::columns ? lanes : 1;

  index row, rows, column, columns;

  /// Rows past the end repeat the last.
  [[nodiscard]] INGOT_INLINE point at(index i, index j) const {
    return {.row = row + (Ragged ? smaller(i, rows - 1) : i),
            .column = column + j * column_step,
            .count = smaller(columns - j * column_step, lanes),
            .tile_row = row};
  }

  /// Prefetches for a grid with columns outermost. `weights(point)` is where a column's `depth` steps start.
  template <index Rest, class Weights>
  [[nodiscard]] INGOT_INLINE stream following(span<Rest> all_rows, index depth, Weights weights) const {
    return {weights(at(0, 0)),    depth,  Width * lanes,
            row - all_rows.first, Height, all_rows.last - all_rows.first};
  }

  /// Calls `visit(point)` for each vector: a map.
  template <class Visit>
  INGOT_INLINE void each(Visit visit) const {
    INGOT_UNROLL for (index i = 0; i < Height; ++i) {
      if (Ragged && i >= rows) break;
      INGOT_UNROLL for (index j = 0; j < Width; ++j) visit(at(i, j));
    }
  }
};

/// The accumulators of a block. A small tile keeps up to `MostCopies` sets, to hide latency.
template <class Combiner, index MostCopies, lanes_on Lanes, index Height, index Width, bool Ragged>
class tile {
 public:
  INGOT_INLINE explicit tile(block<Lanes, Height, Width, Ragged> where) : block_(where) {
    INGOT_UNROLL for (index copy = 0; copy < copies; ++copy) {
      INGOT_UNROLL for (index n = 0; n < Height * Width; ++n) state_[copy][n] = Combiner::start();
    }
  }

  /// Combines `term(point, k)` for k below `depth`. May be called any number of times.
  template <class Term, class... Stream>
  INGOT_INLINE void accumulate(index depth, Term term, Stream&... ahead) {
    constexpr index stride = Lanes == lanes_on::reduction ? lanes : 1;
    index k = 0;
    if constexpr (copies > 1) {
      for (; k + copies * stride <= depth; k += copies * stride) {
        INGOT_UNROLL for (index copy = 0; copy < copies; ++copy)
            step(copy, k + copy * stride, lanes, term, ahead...);
      }
    }
    for (; k + stride <= depth; k += stride) step(0, k, lanes, term, ahead...);
    if (stride > 1 && k < depth) step(0, k, depth - k, term);
  }

  /// Calls `epilogue(point, result)` with consecutive columns in the lanes.
  template <class Epilogue>
  INGOT_INLINE void finish(Epilogue epilogue) {
    INGOT_UNROLL for (index i = 0; i < Height; ++i) {
      if (Ragged && i >= block_.rows) break;
      state results[Width];
      INGOT_UNROLL for (index j = 0; j < Width; ++j) results[j] = result(i * Width + j);
      if constexpr (Lanes == lanes_on::reduction) {
        epilogue(block_.at(i, 0), join_lanes(results, Combiner{}));
      } else {
        INGOT_UNROLL for (index j = 0; j < Width; ++j) epilogue(block_.at(i, j), results[j]);
      }
    }
  }

 private:
  using state = decltype(Combiner::start());

  static constexpr index copies =
      smaller(MostCopies, Height == 1 ? divide_up(8, Width) : larger(8 / (Height * Width), 1));

  template <class Term, class... Stream>
  INGOT_INLINE void step(index copy, index k, index count, Term& term, Stream&... ahead) {
    (ahead.advance(), ...);
    INGOT_UNROLL for (index n = 0; n < Height * Width; ++n) {
      point where = block_.at(n / Width, n % Width);
      if constexpr (Lanes == lanes_on::reduction) {
        where.count = count;
        Combiner::add(state_[copy][n], keep(term(where, k), first_lanes(count), Combiner::neutral));
      } else {
        Combiner::add(state_[copy][n], term(where, k));
      }
    }
  }

  [[nodiscard]] INGOT_INLINE state result(index n) const {
    state total = state_[0][n];
    if constexpr (copies > 1) {
      INGOT_UNROLL for (index copy = 1; copy < copies; ++copy) total = Combiner{}(total, state_[copy][n]);
    }
    return total;
  }

  block<Lanes, Height, Width, Ragged> block_;
  state state_[copies][Height * Width];
};

template <class Combiner, index MostCopies = 1, lanes_on Lanes, index Height, index Width, bool Ragged>
INGOT_INLINE auto make_tile(block<Lanes, Height, Width, Ragged> where) {
  return tile<Combiner, MostCopies, Lanes, Height, Width, Ragged>(where);
}

template <index Units, bool Ragged>
struct piece {
  static constexpr index units = Units;
  static constexpr bool ragged = Ragged;
};

/// Cuts a span into pieces of `Units` units of `Unit` positions, and what remains into pieces of `Small`
/// units. Calls `visit(piece, first, count)`.
template <index Units, index Small, index Unit, index Rest, class Visit>
INGOT_INLINE void cut(span<Rest> range, Visit visit) {
  index at = range.first;
  if constexpr (Rest != varying || Units > Small) {
    for (; at + Units * Unit <= range.last; at += Units * Unit)
      visit(piece<Units, false>{}, at, Units * Unit);
  }
  if constexpr (Rest == varying) {
    for (; at < range.last; at += Small * Unit) {
      visit(piece<Small, (Small > 1)>{}, at, smaller(range.last - at, Small * Unit));
    }
  } else if constexpr (Rest > 0) {
    if (at < range.last) visit(piece<(Rest + Unit - 1) / Unit, false>{}, at, Rest);
  }
}

enum class outermost { rows, columns };

/// Covers the grid with blocks of at most Height by Width, calling `visit(block)` for each.
template <index Height, index Width, outermost Outer, lanes_on Lanes = lanes_on::columns, index RowRest,
          index ColumnRest, class Visit>
INGOT_INLINE void for_blocks(span<RowRest> rows, span<ColumnRest> columns, Visit visit) {
  constexpr index unit = Lanes == lanes_on::columns ? lanes : 1;
  const auto cut_rows = [&](auto next)
                            __attribute__((always_inline)) { cut<Height, (Height + 2) / 3, 1>(rows, next); };
  const auto cut_columns = [&](auto next)
                               __attribute__((always_inline)) { cut<Width, 1, unit>(columns, next); };
  if constexpr (Outer == outermost::rows) {
    cut_rows([&](auto down, index row, index height) __attribute__((always_inline)) {
      cut_columns([&](auto across, index column, index width) __attribute__((always_inline, flatten)) {
        visit(block<Lanes, down.units, across.units, down.ragged>{row, height, column, width});
      });
    });
  } else {
    cut_columns([&](auto across, index column, index width) __attribute__((always_inline)) {
      cut_rows([&](auto down, index row, index height) __attribute__((always_inline, flatten)) {
        visit(block<Lanes, down.units, across.units, down.ragged>{row, height, column, width});
      });
    });
  }
}

}  // namespace ingot::kernels::INGOT_TARGET
