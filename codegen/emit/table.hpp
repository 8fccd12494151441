#pragma once

#include "emit/nest.hpp"
#include "passes/pipeline.hpp"

namespace ingot::emit {

/// One target's code, in two files that compile side by side.
struct target_sources {
  source_file main;
  source_file gradients;  ///< the kernels of KERNELS gradient and explain
  /// The initialisers of the array `gradient_kernels`, through which `main` reaches those.
  std::vector<std::string> gradient_kernels{};
};

/// Defines the model's kernels and descriptions, and returns the initialiser of its `ingot_table`.
std::string emit_table(const passes::compiled_model& compiled, target_sources& sources);

}  // namespace ingot::emit
