// Scalar expressions: what is left of a C++ function of floats once the front end has read it.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "ir/interned.hpp"

namespace ingot::ir {

// clang-format off
enum class scalar_op {
  argument, constant,
  negate, add, subtract, multiply, divide,
  // Conditions. They are operands of `select` and of each other, and of nothing else.
  less, less_equal, equal, sign_bit, logical_not, logical_and, logical_or,
  select,
  // Functions, each named as in <cmath> and in the kernels.
  abs, sqrt, cbrt, exp, expm1, log, log1p, pow, sin, cos, tan, asin, acos, atan, atan2,
  sinh, cosh, tanh, asinh, acosh, atanh, erf, erfc, lgamma, floor, ceil, trunc, round, nearbyint,
  // Functions that <cmath> lacks: 1 / (1 + exp(-x)), log(1 + exp(x)) and the slope of lgamma.
  sigmoid, softplus, digamma
};
// clang-format on

struct scalar_node;
using scalar = interned<scalar_node>;

struct scalar_node {
  scalar_op op;
  std::vector<scalar> operands{};
  int argument = 0;
  number constant{};

  auto operator<=>(const scalar_node&) const = default;
};

scalar argument(int position);
scalar literal(double value);

/// Builds an operation, folding constants and identities. Division by `1 + exp(u)` and
/// `log(1 + exp(u))` become `sigmoid` and `softplus`, which do not overflow. A condition that folds
/// becomes the literal 0 or 1, and those literals serve as conditions.
scalar apply(scalar_op op, std::vector<scalar> operands);

inline scalar operator-(scalar a) { return apply(scalar_op::negate, {a}); }
inline scalar operator+(scalar a, scalar b) { return apply(scalar_op::add, {a, b}); }
inline scalar operator-(scalar a, scalar b) { return apply(scalar_op::subtract, {a, b}); }
inline scalar operator*(scalar a, scalar b) { return apply(scalar_op::multiply, {a, b}); }
inline scalar operator/(scalar a, scalar b) { return apply(scalar_op::divide, {a, b}); }
inline scalar select(scalar condition, scalar then, scalar otherwise) {
  return apply(scalar_op::select, {condition, then, otherwise});
}

struct scalar_op_traits {
  scalar_op op;
  std::string_view name;
  int arity;
  double cost;  ///< roughly, in vector instructions
  double (*evaluate)(const double* operands);
};

const scalar_op_traits& traits(scalar_op op);

/// The function that <cmath> calls `name`, if it is an operation of its own.
std::optional<scalar_op> function_named(std::string_view name);

bool is_condition(scalar_op op);
bool is_literal(scalar expression, double value);

/// Every distinct subexpression, operands first.
std::vector<scalar> subexpressions(std::span<const scalar> roots);

/// Rebuilds `root`, from the top, with each subexpression for which `replacement` has one replaced.
scalar replace(scalar root, const std::function<std::optional<scalar>(scalar)>& replacement);

/// `body` with argument i replaced by `arguments[i]`.
scalar substitute(scalar body, std::span<const scalar> arguments);

bool uses_argument(scalar body, int position);
double cost(scalar body);

}  // namespace ingot::ir
