// Random arguments for a model, in float64 for the interpreter.
#pragma once

#include "codegen/values.hpp"
#include "ir/interpret.hpp"
#include "ir/model.hpp"

namespace ingot::test {

/// Parameters, inputs, targets and a cotangent of the outputs, drawn again until no unit is within `margin`
/// of a kink or a tie without being exactly on it.
ir::bindings draw_trial(const ir::model& model, ir::extent rows, double margin);

}  // namespace ingot::test
