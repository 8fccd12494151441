// Class activation maps (Zhou et al. 2016) and their generalisation Grad-CAM (Selvaraju et al. 2017).
#pragma once

#include "ir/model.hpp"

namespace ingot::passes {

/// The tap "maps", or else the last tensor with positions that every path to the logits goes through. Null
/// unless the network is a convolutional one with a vector of logits.
ir::value feature_maps(const ir::model& model);

/// Whether the logits are an affine function of each channel's sum over positions.
bool pools_then_weighs(ir::value maps, ir::value logits);

/// As `ingot_table::class_map` defines it.
ir::value class_map(ir::value maps, ir::value logits);

}  // namespace ingot::passes
