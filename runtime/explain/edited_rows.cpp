#include "explain/edited_rows.hpp"

#include <algorithm>

#include "network/kernel_calls.hpp"

namespace ingot::internal {

edited_rows::edited_rows(probe& kernels, quantity explained, std::span<const float> start, std::size_t useful)
    : kernels_(kernels),
      explained_(explained),
      revises_(kernels.table().revise.run != nullptr && reads_logits(kernels.table(), explained)),
      values_(revises_ ? kernels.table().revised_rows : std::min(useful, chunk_rows_for(kernels.table()))),
      changed_(revises_ ? size() : 0) {
  inputs_.reserve(size() * start.size());
  for (std::size_t row = 0; row < size(); ++row) inputs_.insert(inputs_.end(), start.begin(), start.end());
}

void edited_rows::note_change(std::size_t row, const window& part) {
  ingot_box& box = changed_[row];
  for (std::size_t axis = 0; axis + 1 < part.extents.size() && axis < std::size(box.first); ++axis) {
    const auto [first, last] = part.along[axis + 1];
    box.first[axis] = box.last[axis] == 0 ? first : std::min(box.first[axis], first);
    box.last[axis] = std::max(box.last[axis], last);
  }
}

std::span<const double> edited_rows::evaluate(std::size_t used) {
  const ingot_table& table = kernels_.table();
  const float* results = nullptr;
  if (revises_) {
    // A box holds at least one position, so an idle copy revises its first.
    for (ingot_box& box : changed_)
      for (std::size_t& last : box.last) last = std::max<std::size_t>(last, 1);
    ingot_call call{};
    call.rows = size();
    call.input = inputs_.data();
    call.changed = has_run_ ? changed_.data() : nullptr;
    results = call.output = kernels_.outputs(size());
    kernels_.run_forward(table.revise, call);
    has_run_ = true;
    std::ranges::fill(changed_, ingot_box{});
  } else {
    results = kernels_.results(explained_, inputs_.data(), used).data();
  }
  for (std::size_t row = 0; row < used; ++row)
    values_[row] = value_of(table, explained_, results + row * table.output.size);
  return std::span(values_).first(used);
}

}  // namespace ingot::internal
