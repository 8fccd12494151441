// The float64 reference for every pass and schedule.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "ir/function.hpp"

namespace ingot::ir {

/// Row-major elements by name.
using named_arrays = std::map<std::string, std::vector<double>>;

struct bindings {
  extent rows = 1;
  named_arrays inputs{};
  named_arrays parameters{};
  std::uint64_t seed = 0;
};

/// Throws std::invalid_argument if a leaf is unbound or has the wrong number of elements.
named_arrays interpret(const function& results, const bindings& bound);
std::vector<double> interpret(value tensor, const bindings& bound);

}  // namespace ingot::ir
