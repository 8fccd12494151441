#pragma once

#include <ingot/dsl/layers/distribution.hpp>

namespace ingot::dsl {

struct concentration : positive_head<1> {
  static constexpr head_summary head{head_kind::concentration, 1, 1, {}};

  static constexpr text spelled() { return spell("concentration"); }
};

}  // namespace ingot::dsl

namespace ingot {

/// A dense layer that gives the concentration of a Dirichlet centred on a black box's probabilities.
inline constexpr dsl::single<dsl::concentration> concentration{};

}  // namespace ingot
