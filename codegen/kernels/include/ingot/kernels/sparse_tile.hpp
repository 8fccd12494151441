// The tile for a sum of products where one factor is often zero, as it is after a ReLU or behind its
// gradient.
//
// It takes one row at a time, and only the steps at which that row's factor is not zero. No load is shared
// between rows, so the steps come in runs whose other factors stay in the first cache for all the rows. The
// sums are those of `tile`, unless a skipped product would have been 0 × infinity.
#pragma once

#include <ingot/kernels/tile.hpp>

namespace ingot::kernels::INGOT_TARGET {

/// What is consecutive in the vectors of the sparse factor.
enum class scanning { steps, rows };

template <scanning Along, index Height, index Width>
class sparse_tile {
 public:
  INGOT_INLINE explicit sparse_tile(block<lanes_on::columns, Height, Width, true> where) : block_(where) {
    for (index i = 0; i < block_.rows; ++i) {
      INGOT_UNROLL for (vec& sum : state_[i]) sum = splat(0);
    }
  }

  /// Adds `term(point, k)` for k below `depth`, but where lane 0 of `factors(point, k)` is zero.
  template <class Factors, class Term, class... Stream>
  INGOT_INLINE void accumulate(index depth, Factors factors, Term term, Stream&... ahead) {
    for (index first = 0; first < depth; first += run) {
      steps present[Height];
      scan(first, smaller(depth - first, run), factors, present);
      for (index i = 0; i < block_.rows; ++i) {
        (ahead.advance(run / Height), ...);
        vec sums[Width];
        INGOT_UNROLL for (index j = 0; j < Width; ++j) sums[j] = state_[i][j];
        for (steps left = present[i]; left != 0; left &= left - 1) {
          const index k = first + __builtin_ctzll(left);
          INGOT_UNROLL for (index j = 0; j < Width; ++j) sums[j] += term(block_.at(i, j), k);
        }
        INGOT_UNROLL for (index j = 0; j < Width; ++j) state_[i][j] = sums[j];
      }
    }
  }

  template <class Epilogue>
  INGOT_INLINE void finish(Epilogue epilogue) {
    for (index i = 0; i < block_.rows; ++i) {
      INGOT_UNROLL for (index j = 0; j < Width; ++j) epilogue(block_.at(i, j), state_[i][j]);
    }
  }

 private:
  using steps = std::uint64_t;  ///< a bit for each step of a run
  static constexpr index run = 64;
  static_assert(Height % lanes == 0 && run % Height == 0);

  /// Finds which of `count` steps from `first` each row takes.
  template <class Factors>
  INGOT_INLINE void scan(index first, index count, Factors& factors, steps (&present)[Height]) const {
    const auto is_zero = [&](index i, index k, index length) __attribute__((always_inline)) {
      point where = block_.at(i, 0);
      where.count = smaller(length, lanes);
      return factors(where, first + k) == splat(0);
    };
    if constexpr (Along == scanning::steps) {
      for (index i = 0; i < block_.rows; ++i) {
        steps zeros = 0;
        INGOT_UNROLL for (index k = 0; k < run; k += lanes) {
          if (k < count) zeros |= is_zero(i, k, count - k).mask() << k;
        }
        present[i] = ~zeros & ~steps{0} >> (run - count);
      }
    } else {
      for (index i = 0; i < block_.rows; i += lanes) {
        std::uint32_t halves[2][lanes];
        for (index half = 0; half < 2; ++half) {
          words bits(0);
          words bit(1);
          for (index k = half * run / 2; k < smaller(count, (half + 1) * run / 2); ++k, bit += bit)
            bits |=
                select(xsimd::batch_bool_cast<std::uint32_t>(is_zero(i, k, block_.rows - i)), words(0), bit);
          bits.store_unaligned(halves[half]);
        }
        for (index lane = 0; lane < lanes; ++lane)
          present[i + lane] = halves[0][lane] | steps{halves[1][lane]} << run / 2;
      }
    }
  }

  block<lanes_on::columns, Height, Width, true> block_;
  vec state_[Height][Width];
};

template <scanning Along, index Height, index Width>
INGOT_INLINE auto make_sparse_tile(block<lanes_on::columns, Height, Width, true> where) {
  return sparse_tile<Along, Height, Width>(where);
}

/// As `for_blocks` with columns outermost, for a tile that takes any number of rows up to Height.
template <index Height, index Width, index RowRest, index ColumnRest, class Visit>
INGOT_INLINE void for_ragged_blocks(span<RowRest> rows, span<ColumnRest> columns, Visit visit) {
  cut<Width, 1, lanes>(columns,
                       [&](auto across, index column, index width) __attribute__((always_inline, flatten)) {
                         for (index row = rows.first; row < rows.last; row += Height) {
                           visit(block<lanes_on::columns, Height, across.units, true>{
                               row, smaller(rows.last - row, Height), column, width});
                         }
                       });
}

}  // namespace ingot::kernels::INGOT_TARGET
