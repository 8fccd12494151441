#include "train/scaled_rows.hpp"

#include <vector>

namespace ingot::internal {
namespace {

const double* with_origins(const samples& from, std::size_t row, std::vector<double>& values) {
  from.copy_rows(row, values);
  return values.data();
}

}  // namespace

scaled_rows scale_rows(const ingot_table& table, const row_selection& selection, const scaling& units) {
  const auto& [inputs, targets, black_box, rows] = selection;
  if (rows.empty()) return {};
  const row_scaler scaler(table, units);
  const row_block all{inputs.rows(), inputs.values.data(), targets.values.data(), black_box.values.data()};
  const bool has_origins = !inputs.origins.empty() || !targets.origins.empty() || !black_box.origins.empty();
  if (scaler.changes_nothing() && !has_origins && rows.back() - rows.front() + 1 == rows.size())
    return {{}, all.slice(table, rows.front(), rows.size())};

  row_storage storage(table, rows.size(), selection.reconstructs() && scaler.scales_both_alike());
  std::vector<double> input(table.input.size), target(table.target_size), boxed(table.black_box_size);
  for (std::size_t slot = 0; slot < rows.size(); ++slot) {
    const std::size_t row = rows[slot];
    if (has_origins) {
      scaler.scale(with_origins(inputs, row, input), with_origins(targets, row, target),
                   with_origins(black_box, row, boxed), storage, slot);
    } else {
      const row_block one = all.slice(table, row, 1);
      scaler.scale(one.inputs, one.targets, one.black_box, storage, slot);
    }
  }
  const row_block block = storage.block(rows.size());
  return {std::move(storage), block};
}

}  // namespace ingot::internal
