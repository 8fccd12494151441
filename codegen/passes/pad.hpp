#pragma once

#include "ir/function.hpp"

namespace ingot::passes {

/// Gives each contraction that reads out of range a padded copy to read instead, so that its inner loop
/// tests nothing.
ir::function pad_contractions(const ir::function& results);

}  // namespace ingot::passes
