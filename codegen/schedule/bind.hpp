// Giving nests their buffers, with copies wherever a tensor is needed in a second layout.
#pragma once

#include "schedule/flat_vector.hpp"
#include "schedule/lanes.hpp"

namespace ingot::schedule {

/// The work on parameters alone that has been moved out of a group of kernels.
struct preparation {
  std::vector<group> steps{};
  std::map<demand, buffer_handle> buffers{};
  extent size = 0;
};

/// The values that depend on nothing but parameters and constants.
std::set<ir::value> parameter_only(const ir::function& results);

/// Steps that compute `problem.prepared` go to `ahead`. Each group of the result has one step, and its
/// buffers in the workspace have no place yet.
program bind_buffers(const lane_problem& problem, const std::vector<tiling>& tilings,
                     const flat_vector& parameters, preparation& ahead);

}  // namespace ingot::schedule
