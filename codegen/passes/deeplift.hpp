// DeepLIFT's rules (Shrikumar, Greenside and Kundaje 2017): slopes between a baseline and the input, in
// place of derivatives at the input.
#pragma once

#include "passes/differentiate.hpp"

namespace ingot::passes {

/// Whether each computation from `source` to `result` is affine, a function of one value or a maximum.
bool has_deeplift_rules(ir::value result, ir::value source);

ir::value deeplift_multipliers(ir::value result, ir::value cotangent, ir::value source, ir::value baseline);

}  // namespace ingot::passes
