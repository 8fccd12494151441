// Cutting work smaller than a tile of rows: into bands, for the cache, and into shares, for workers.
#pragma once

#include "schedule/program.hpp"

namespace ingot::schedule {

/// Joins consecutive steps that go position by position, such as the three of a Winograd convolution, into
/// groups that run a band of positions at a time, where that keeps a large intermediate tensor in cache.
void form_bands(program& scheduled, const ir::target& machine);

/// Lets workers share each group that is worth it, and decides when they should share tiles instead.
void share_work(program& scheduled, const ir::target& machine);

}  // namespace ingot::schedule
