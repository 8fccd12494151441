#pragma once

#include "ir/tensor.hpp"

namespace ingot::schedule {

/// A guess at the share of elements that are not zero. It is below 1 where a comparison with zero clears
/// them, as in a ReLU and its gradient, and behind a max-pool. It errs high: training mostly makes networks
/// sparser.
double density(ir::value tensor);

}  // namespace ingot::schedule
