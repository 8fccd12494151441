#pragma once

#include "frontend/datum.hpp"
#include "ir/model.hpp"

namespace ingot::frontend {

/// Builds a model, but for its name and fingerprint, from its two `dsl::description`s.
ir::model assemble(const datum& prediction, const datum& training);

}  // namespace ingot::frontend
