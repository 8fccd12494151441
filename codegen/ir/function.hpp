// Functions, and the walks over their graphs that passes share.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "ir/tensor.hpp"

namespace ingot::ir {

struct named_value {
  std::string name;
  value tensor;

  bool operator==(const named_value&) const = default;
};

/// A function is its results; its arguments are the leaves that they reach.
using function = std::vector<named_value>;

/// Every value that the roots reach, operands first.
std::vector<value> topological_order(const std::vector<value>& roots);
std::vector<value> topological_order(const function& results);

/// The distinct nodes that read each value.
std::map<value, std::vector<value>> readers(const function& results);

bool returns(const function& results, value tensor);

/// The values that depend on any of `sources`, those included.
std::set<value> dependents(const std::vector<value>& order, const std::function<bool(value)>& is_source);

/// Whether every path from `source` to `result` goes through `cut`.
bool separates(value cut, value source, value result);

/// `tensor` with each operand's source passed through `source_for`.
value with_sources(value tensor, const std::function<value(value)>& source_for);

/// Rebuilds the graph from the leaves up. The rule gets each node as it was and as it is with its operands
/// rebuilt, and returns the value, of the same shape, that takes its place.
function rewrite(const function& results, const std::function<value(value original, value rebuilt)>& rule);

function substitute(const function& results, const std::map<value, value>& replacements);

}  // namespace ingot::ir
