// Choosing what lies in the lanes of each nest, and so each tensor's layout.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "schedule/tiling.hpp"

namespace ingot::schedule {

struct lane_problem {
  const ir::function& results;
  const std::vector<nest>& nests;
  tiling_setting setting;
  std::map<std::string, int> parameter_lanes{};  ///< by key; parameters not listed are free to choose
  std::set<ir::value> prepared{};                ///< computed ahead of time, so nearly free
};

struct lane_choice {
  std::vector<tiling> tilings;                 ///< for each nest
  std::map<std::string, int> parameter_lanes;  ///< with those that were free and that the nests care about
};

/// The parameter's key in a result's name such as "gradient/KEY"; empty if there is none.
std::string key_of(const std::string& result_name);

/// Minimises the nests' cycles plus those of the transposing copies between them, by beam search.
lane_choice choose_lanes(const lane_problem& problem);

}  // namespace ingot::schedule
