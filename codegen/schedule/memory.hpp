#pragma once

#include "schedule/program.hpp"

namespace ingot::schedule {

/// Places each buffer of the workspace. Tensors whose lives do not overlap share memory, and only those that
/// cross a stage are held for every tile.
void plan_memory(program& scheduled);

}  // namespace ingot::schedule
