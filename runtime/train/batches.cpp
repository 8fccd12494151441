#include "train/batches.hpp"

#include <cstring>
#include <numeric>

#include "data/messages.hpp"
#include "network/random.hpp"

namespace ingot::internal {
namespace {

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
    for (const std::size_t row : rows) *to++ = from[row];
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
  gathered_ = row_storage(table, planned.largest_batch, rows.targets == rows.inputs);
}

void batches::seek(std::size_t done) {
  epoch_ = done / steps_per_epoch_;
  position_ = done % steps_per_epoch_;
  shuffle();
}

void batches::shuffle() {
  std::iota(order_.begin(), order_.end(), 0);
  random_stream(seed_, purpose::shuffle, epoch_).shuffle(std::span(order_));
}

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
  return {gathered_.block(rows.size()), part};
}

}  // namespace ingot::internal
