#pragma once

#include "emit/nest.hpp"
#include "passes/pipeline.hpp"

namespace ingot::emit {

/// Defines the model's kernels and descriptions in `file`, and returns the initialiser of its `ingot_table`.
std::string emit_table(const passes::compiled_model& compiled, source_file& file);

}  // namespace ingot::emit
