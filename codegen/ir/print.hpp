// The IR as text.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "ir/function.hpp"

namespace ingot::ir {

/// a, b, c...
std::string loop_name(int loop);

std::string to_string(const extents& shape);

/// `expression` with axis i spelled `axis_name(i)`.
std::string to_string(const affine& expression, const std::function<std::string(int)>& axis_name);

/// Whether C++ spells it with a symbol rather than as a call.
bool is_operator(scalar_op op);

/// One operation on operands that are already text, in C++'s notation.
std::string spell(scalar_op op, const std::vector<std::string>& operands);

/// Names computed values %0, %1... as it first meets them.
class printer {
 public:
  std::string name(value tensor);

  /// Such as `%1[B, 4] = sum for a<B b<4 c<3: [a, b] <- input[a, c] * 0.weight[b, c]`.
  std::string definition(value tensor);

 private:
  std::map<value, std::size_t> numbers_;
};

/// A line for each computed value, then one for each result.
std::string to_string(const function& results);

}  // namespace ingot::ir
