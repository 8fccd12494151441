// Training rows in the network's units.
#pragma once

#include <ingot/table.h>

#include <cstddef>
#include <ingot/buffer.hpp>
#include <ingot/data/dataset.hpp>
#include <ingot/metadata.hpp>
#include <span>

#include "network/scaler.hpp"

namespace ingot::internal {

/// Rows as the training kernels take them. An autoencoder's `targets` may be its `inputs`.
struct row_block {
  std::size_t rows = 0;
  const float *inputs = nullptr, *targets = nullptr, *black_box = nullptr;

  row_block slice(const ingot_table& table, std::size_t first, std::size_t count) const {
    return {count, inputs + first * table.input.size, targets + first * table.target_size,
            black_box + first * table.black_box_size};
  }
};

/// Memory for a `row_block`.
class row_storage {
 public:
  row_storage() = default;
  row_storage(const ingot_table& table, std::size_t rows, bool targets_are_inputs)
      : inputs(rows * table.input.size),
        targets(targets_are_inputs ? 0 : rows * table.target_size),
        black_box(rows * table.black_box_size) {}

  row_block block(std::size_t rows) const {
    return {rows, inputs.data(), targets.size() == 0 ? inputs.data() : targets.data(), black_box.data()};
  }

  buffer inputs, targets, black_box;
};

/// Applies a network's scaling to inputs, targets and a black box's predictions.
class row_scaler {
 public:
  row_scaler(const ingot_table& table, const scaling& units)
      : table_(table), units_(units), inputs_(units.inputs), targets_(units.targets) {}

  bool changes_nothing() const { return units_ == scaling{}; }

  /// Whether a row scales to the same values as an input and as a target.
  bool scales_both_alike() const {
    return units_.by_row == scale_method::none ? units_.inputs == units_.targets : units_.outputs_by_row;
  }

  /// Fills row `slot` of `to`.
  template <class Real>
  void scale(const Real* input, const Real* target, const Real* black_box, row_storage& to,
             std::size_t slot) const {
    const std::size_t inputs = table_.input.size, targets = table_.target_size, boxed = table_.black_box_size;
    const unit own = scale_inputs({.inputs = inputs_.view(), .by_row = units_.by_row}, input,
                                  to.inputs.data() + slot * inputs, inputs);
    const double inverse = 1 / own.spread;
    const unit_view units =
        units_.outputs_by_row ? unit_view{&own.offset, &own.spread, &inverse, 1} : targets_.view();
    if (to.targets.size() != 0) to_network_units(units, target, to.targets.data() + slot * targets, targets);
    if (boxed != 0) to_network_units(units, black_box, to.black_box.data() + slot * boxed, boxed);
  }

 private:
  const ingot_table& table_;
  scaling units_;
  scaler inputs_, targets_;
};

/// Some rows of a data set, in rising order. For an autoencoder `targets` is `inputs`.
struct row_selection {
  const samples &inputs, &targets, &black_box;
  std::span<const std::size_t> rows;

  bool reconstructs() const { return &targets == &inputs; }
};

struct scaled_rows {
  row_storage storage;  ///< empty if `block` points into the data set
  row_block block;
};

/// Copies only if scaling changes the rows or they are not adjacent.
scaled_rows scale_rows(const ingot_table& table, const row_selection& selection, const scaling& units);

}  // namespace ingot::internal
