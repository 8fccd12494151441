#pragma once

#include <ingot/fit.hpp>

#include "train/scaled_rows.hpp"

namespace ingot::internal {

/// The scaling that a run trains with: what the network has settled, and the rest measured on `training`.
scaling choose_scaling(const any_network& network, const row_selection& training, const fit_options& options);

}  // namespace ingot::internal
