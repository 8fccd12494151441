// Doing `prepare` at build time, in the interpreter, so that it needs no machine that runs the kernels.
#pragma once

#include <span>
#include <vector>

#include "ir/interpret.hpp"
#include "schedule/program.hpp"

namespace ingot::exporter {

/// Moves each parameter and prepared value that the programs read into one array of prepared values, and
/// returns that. What they do not read, such as the weights before batch norm was folded in, is left out.
std::vector<float> gather_constants(std::span<const schedule::program* const> programs,
                                    const ir::bindings& bound);

}  // namespace ingot::exporter
