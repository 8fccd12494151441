#pragma once

#include <cstddef>
#include <span>

namespace ingot::internal {

/// The Gauss-Legendre rule on [0, 1], as `path_gradient` reads it: a place and a weight for each step. Valid
/// until this thread's next call.
std::span<const float> gauss_legendre(std::size_t steps);

}  // namespace ingot::internal
