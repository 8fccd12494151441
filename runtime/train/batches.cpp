#include "train/batches.hpp"

#include <algorithm>
#include <cstring>

#include "data/messages.hpp"
#include "network/random.hpp"

namespace ingot::internal {
namespace {

template <std::size_t Width>
void gather_exactly(const float* from, std::span<const std::uint32_t> rows, float* to) {
#pragma GCC unroll 4
  for (std::size_t i = 0; i < rows.size(); ++i)
    std::memcpy(to + i * Width, from + rows[i] * Width, Width * sizeof(float));
}

/// Copies rows of Piece to 2 * Piece floats as two fixed pieces that may overlap, since a call to memcpy
/// for each narrow row would cost a large part of the step.
template <std::size_t Piece>
void gather_narrow(const float* from, std::span<const std::uint32_t> rows, std::size_t width, float* to) {
  for (const std::size_t row : rows) {
    const float* source = from + row * width;
    std::memcpy(to, source, Piece * sizeof(float));
    std::memcpy(to + width - Piece, source + width - Piece, Piece * sizeof(float));
    to += width;
  }
}

void gather(const float* from, std::span<const std::uint32_t> rows, std::size_t width, buffer& into) {
  float* to = into.data();
  if (to == nullptr) return;
  if (width == 1) {
    gather_exactly<1>(from, rows, to);
  } else if (width == 2) {
    gather_exactly<2>(from, rows, to);
  } else if (width <= 4) {
    gather_narrow<2>(from, rows, width, to);
  } else if (width <= 8) {
    gather_narrow<4>(from, rows, width, to);
  } else if (width <= 16) {
    gather_narrow<8>(from, rows, width, to);
  } else {
    for (const std::size_t row : rows) to = std::copy_n(from + row * width, width, to);
  }
}

/// Asks for both ends of each row; the processor streams the middle of a long one by itself.
void prefetch(const float* from, std::span<const std::uint32_t> rows, std::size_t width) {
  if (width == 0) return;
  for (const std::size_t row : rows) {
    __builtin_prefetch(from + row * width);
    __builtin_prefetch(from + (row + 1) * width - 1);
  }
}

void sum_over_group(void* group, float* values, std::size_t count) {
  static_cast<process_group*>(group)->sum({values, count});
}

}  // namespace

portion::portion(std::size_t total_rows, process_group* group)
    : share_{0, total_rows, sum_over_group, group}, rows_(total_rows) {
  if (group == nullptr) return;
  share_.first_row = total_rows * group->rank() / group->size();
  rows_ = total_rows * (group->rank() + 1) / group->size() - share_.first_row;
}

batches::batches(const ingot_table& table, const row_block& rows, const plan& planned, std::uint64_t seed,
                 process_group* group)
    : table_(table),
      rows_(rows),
      batch_rows_(planned.batch),
      steps_per_epoch_(planned.steps_per_epoch),
      seed_(seed),
      usual_(batch_rows_, group),
      last_(rows.rows - (steps_per_epoch_ - 1) * batch_rows_, group) {
  whole_ = rows.slice(table, last_.first(), last_.rows());
  if (steps_per_epoch_ == 1) return;
  if (rows.rows > UINT32_MAX) io::refuse("mini-batches take at most {} rows", UINT32_MAX);
  order_.resize(rows.rows);
  constexpr std::size_t floats_in_cache = 250'000, most_rows_in_flight = 256;
  if (rows.rows * (table.input.size + table.target_size) > floats_in_cache)
    rows_ahead_ = std::min(usual_.rows(), most_rows_in_flight);
  gathered_ = row_storage(table, planned.largest_batch, rows.targets == rows.inputs);
}

void batches::seek(std::size_t done) {
  epoch_ = done / steps_per_epoch_;
  position_ = done % steps_per_epoch_;
  shuffle();
}

void batches::shuffle() { random_stream(seed_, purpose::shuffle, epoch_).permutation(order_); }

batches::batch batches::next_shuffled() {
  if (position_ == steps_per_epoch_) {
    ++epoch_;
    position_ = 0;
    shuffle();
  }
  const portion& part = position_ + 1 == steps_per_epoch_ ? last_ : usual_;
  const auto rows = std::span(order_).subspan(position_++ * batch_rows_ + part.first(), part.rows());
  gather(rows_.inputs, rows, table_.input.size, gathered_.inputs);
  gather(rows_.targets, rows, table_.target_size, gathered_.targets);
  gather(rows_.black_box, rows, table_.black_box_size, gathered_.black_box);
  // The next batch's rows travel from memory while this one trains.
  if (const std::size_t next = position_ * batch_rows_ + usual_.first();
      rows_ahead_ != 0 && next + rows_ahead_ <= order_.size()) {
    const auto ahead = std::span(order_).subspan(next, rows_ahead_);
    prefetch(rows_.inputs, ahead, table_.input.size);
    prefetch(rows_.targets, ahead, table_.target_size);
    prefetch(rows_.black_box, ahead, table_.black_box_size);
  }
  return {gathered_.block(rows.size()), part};
}

}  // namespace ingot::internal
