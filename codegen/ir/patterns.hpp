// Kinds of computation that passes treat specially.
#pragma once

#include <optional>
#include <vector>

#include "ir/tensor.hpp"

namespace ingot::ir {

/// A small constant matrix that takes one reduced loop to one loop of the result.
struct axis_matrix {
  int operand, from_loop, to_loop;
};

/// One tensor times a constant matrix along each of one or two axes.
struct transform {
  int data;  ///< the operand that is transformed
  std::vector<axis_matrix> matrices;
};

std::optional<transform> as_transform(value tensor);

/// A sum of products of two operands, other than a transform.
bool is_contraction(value tensor);

/// Whether the body is just its one operand.
bool is_copy(value tensor);

/// Whether distinct points of the destination's loops reach distinct elements.
bool is_injective(value computed);

/// Whether they reach each element exactly once, so that the result can be stored rather than added to.
bool is_assigned(value computed);

std::optional<int> batch_loop(value computed);

/// Whether it reduces over the batch.
bool sums_rows(value tensor);

/// Whether it is a leaf that is computed where it is read, and has no memory.
bool is_generated(value tensor);

/// The loops of `map` in terms of `index`, an index into a tensor of the map's shape.
index_map loops_at(value map, const index_map& index);

}  // namespace ingot::ir
