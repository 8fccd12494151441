// Fitting large contractions to the caches.
#pragma once

#include "schedule/program.hpp"

namespace ingot::schedule {

/// Whether all that a tile reads, but for its rows, is still in the cache for the next.
bool weights_stay(const program& scheduled, const ir::target& machine);

/// Cuts a contraction into bands where the operand that it reads again and again would not stay in the cache,
/// and has it prefetch weights that it cannot keep there at all.
void fit_caches(program& scheduled, const ir::target& machine);

}  // namespace ingot::schedule
