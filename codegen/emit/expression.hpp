#pragma once

#include <string>
#include <vector>

#include "ir/scalar.hpp"

namespace ingot::emit {

struct vector_code {
  std::string statements;            ///< define the subexpressions that are long or used twice
  std::vector<std::string> results;  ///< an expression for each root
};

/// Scalar expressions on vectors, with `arguments[i]` the expression for argument i and `count` that for the
/// number of lanes that matter.
vector_code vectorise(const std::vector<ir::scalar>& roots, const std::vector<std::string>& arguments,
                      const std::string& count);

}  // namespace ingot::emit
