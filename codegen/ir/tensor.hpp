// The tensor IR: an immutable graph whose only real operation is a loop nest.
//
// The batch is dimension 0 of any tensor that has it. In a computation it is one loop of extent `batch`,
// in any position, which indexes that dimension as it is and nothing else.
#pragma once

#include <string>
#include <vector>

#include "ir/affine.hpp"
#include "ir/interned.hpp"
#include "ir/scalar.hpp"

namespace ingot::ir {

enum class op {
  input,          ///< the member of `ingot_call` called `name`, row-major
  parameter,      ///< the entry of the state_dict with the key `name`, row-major
  constant,       ///< `elements`, row-major
  position,       ///< the vector 0, 1, 2...: an index as a value
  noise,          ///< uniform on [0, 1): a hash of the seed, `stream`, the row and the place in the row
  row_count,      ///< the rows of the whole batch, or 1 if it has none
  stop_gradient,  ///< its operand, through which no gradient passes
  compute
};

/// How the points of a loop nest that reach one element of the result are joined.
enum class combiner {
  sum,    ///< zero where none does
  max,    ///< NaN if any is
  argmax  ///< which point gave the maximum, counting them in row-major order; the first of a tie
};

struct node;
using value = interned<node>;

/// A tensor as a loop nest reads it.
struct access {
  value source;
  index_map index;
  number fill{};  ///< what is read out of range

  auto operator<=>(const access&) const = default;
};

/// A computation means
///
///     for each point p of loops:  result[destination(p)] combine= body(operands[0](p), operands[1](p), ...)
///
/// skipping points whose destination is out of range. Because both sides are indexed by affine maps, an
/// adjoint is the same nest with an operand and the result exchanged.
struct node {
  op kind;
  extents shape;

  std::string name{};
  std::vector<number> elements{};
  int stream = 0;

  extents loops{};
  std::vector<access> operands{};
  scalar body{};
  combiner combine = combiner::sum;
  index_map destination{};

  auto operator<=>(const node&) const = default;
};

value input(std::string name, extents shape);
value parameter(std::string key, extents shape);
value constant(double element);
value constant(extents shape, const std::vector<double>& elements);
value position(extent size);
value noise(int stream, extents shape);
value row_count();
value stop_gradient(value operand);

struct computation {
  extents shape;
  extents loops;
  index_map destination;
  std::vector<access> operands;
  scalar body;
  combiner combine = combiner::sum;
};

/// Checks the computation, throwing std::logic_error, and builds it in canonical form: no loop of
/// extent 1, loops in the order in which the destination names them, scalar constants folded into
/// the body, and no operand unused or repeated. A plain copy is its operand.
value compute(computation definition);

/// The parts of a `compute` node, to change and build again.
computation definition_of(value computed);

/// result[i...] = body(operands...), over the loops `shape`.
value map(extents shape, std::vector<access> operands, scalar body);

/// Joins `operand` over the loops that `shape`, a prefix of `loops`, leaves out.
value reduce(combiner combine, extents shape, extents loops, access operand);

/// Sums left * right over the loops that `shape`, a prefix of `loops`, leaves out.
value contract(extents shape, extents loops, access left, access right);

/// Reads `source` element for element in a nest over its own shape.
access whole(value source);

bool has_batch(value tensor);

/// Whether each element of the result comes from exactly one point, at its own index.
bool is_map(value tensor);

/// The loops that the destination does not name.
std::vector<int> reduced_loops(value computed);

}  // namespace ingot::ir
