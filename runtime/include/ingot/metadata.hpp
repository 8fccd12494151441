#pragma once

#include <ingot/table.h>

#include <ingot/data/schema.hpp>
#include <ingot/scale_row.hpp>
#include <ingot/uncertainty/calibration.hpp>
#include <optional>
#include <vector>

namespace ingot {

/// `scaled = (value - offset) / spread` for each column, or each channel of a sample with several axes.
/// With none, values pass unchanged.
struct channel_units {
  std::vector<double> offsets{}, spreads{};

  bool empty() const { return offsets.empty(); }
  bool operator==(const channel_units&) const = default;
};

/// How the user's units relate to those that the layers see.
struct scaling {
  channel_units inputs{}, targets{};
  /// Unless `none`, each row of inputs is measured on its own, and `inputs` is unused.
  scale_method by_row = scale_method::none;
  /// An autoencoder's outputs are in the unit of the row that they reconstruct, and `targets` is unused.
  bool outputs_by_row = false;

  bool operator==(const scaling&) const = default;
};

/// How much of a network's scaling its parameters depend on. `fit` measures the rest.
enum class settled_scaling { nothing, inputs, all };

/// What a network knows of its parameters, beside their values.
struct metadata {
  // Saved with the weights.
  ingot::scaling scaling{};
  schema columns{};
  std::optional<ingot_image_recipe> image_recipe{};
  ingot::calibration calibration{};
  input_ranges ranges{};

  // Follows from where the weights came from.
  settled_scaling settled = settled_scaling::nothing;
  bool imported = false;  ///< from a file with none of Ingot's metadata
};

}  // namespace ingot
