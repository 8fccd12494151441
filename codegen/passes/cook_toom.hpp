#pragma once

#include "ir/tensor.hpp"

namespace ingot::passes {

/// The matrices of F(outputs, taps), which computes y[i] = sum of g[k] d[i + k] with n = outputs + taps - 1
/// multiplications as  y = output ((weights g) * (input d)).
struct minimal_filter {
  ir::value input;    ///< n by n
  ir::value weights;  ///< n by taps
  ir::value output;   ///< outputs by n
};

/// Past this, float32 loses too many digits.
inline constexpr ir::extent most_filter_points = 6;

minimal_filter cook_toom(ir::extent outputs, ir::extent taps);

}  // namespace ingot::passes
