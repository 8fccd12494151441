// A scheduled kernel as the function that calls its nests, stage by stage.
#pragma once

#include "emit/nest.hpp"
#include "passes/pipeline.hpp"

namespace ingot::emit {

/// Defines the kernel in `file` and returns the initialiser of its `ingot_kernel`.
std::string emit_kernel(const passes::kernel& scheduled, source_file& file);

/// Likewise for a `prepare`, which writes the prepared values to the call's `output`.
std::string emit_prepare(const schedule::program& scheduled, source_file& file);

}  // namespace ingot::emit
