#pragma once

#include <functional>
#include <vector>

namespace ingot::internal {

/// Returns a smooth function's value at `point`, and adds its gradient to `gradient`, which starts as zeros.
using objective = std::function<double(const std::vector<double>& point, std::vector<double>& gradient)>;

/// The minimum that L-BFGS reaches from `point`.
std::vector<double> minimise(const objective& function, std::vector<double> point);

}  // namespace ingot::internal
