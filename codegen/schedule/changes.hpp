// Inferring from the index maps what a change of the input reaches.
#pragma once

#include "schedule/program.hpp"

namespace ingot::schedule {

/// Gives a `reach` to each group whose result depends on the input position by position, and lets those that
/// run over positions do only the ones that have changed. The others compute everything, which is always
/// right.
void follow_changes(program& scheduled);

}  // namespace ingot::schedule
