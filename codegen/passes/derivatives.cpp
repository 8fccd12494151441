#include "passes/derivatives.hpp"

#include <numbers>
#include <stdexcept>

namespace ingot::passes {
namespace {

using namespace ir;

/// t times the derivative of y = f(x0, x1) by its operand number `side`.
std::optional<scalar> chain_rule(scalar y, std::size_t side, scalar t) {
  using enum scalar_op;
  const scalar x = y->operands[side];
  const scalar other = y->operands[y->operands.size() - 1 - side];
  const scalar zero = literal(0);
  const scalar one = literal(1);
  const auto of = [](scalar_op function, scalar operand) { return apply(function, {operand}); };
  const scalar bell = literal(2 * std::numbers::inv_sqrtpi);

  switch (y->op) {
    case negate: return -t;
    case add: return t;
    case subtract: return side == 0 ? t : -t;
    case multiply: return t * other;
    case divide: return side == 0 ? t / other : -t * (y / x);
    case abs: return ir::select(apply(less, {zero, x}), t, ir::select(apply(less, {x, zero}), -t, t * x));
    case sqrt: return t / (y + y);
    case cbrt: return t / (literal(3) * y * y);
    case exp: return t * y;
    case expm1: return t * (y + one);
    case log: return t / x;
    case log1p: return t / (one + x);
    case pow:
      return ir::select(apply(equal, {other, zero}), zero,
                        side == 0 ? t * other * apply(pow, {x, other - one}) : t * y * of(log, other));
    case sin: return t * of(cos, x);
    case cos: return -t * of(sin, x);
    case tan: return t * (one + y * y);
    case asin: return t / of(sqrt, (one - x) * (one + x));
    case acos: return -t / of(sqrt, (one - x) * (one + x));
    case atan: return t / (one + x * x);
    case atan2: return (side == 0 ? t : -t) * other / (x * x + other * other);
    case sinh: return t * of(cosh, x);
    case cosh: return t * of(sinh, x);
    case tanh: return t * (one - y * y);
    case asinh: return t / of(sqrt, x * x + one);
    case acosh: return t / of(sqrt, (x - one) * (x + one));
    case atanh: return t / ((one - x) * (one + x));
    case erf: return t * bell * of(exp, -(x * x));
    case erfc: return -t * bell * of(exp, -(x * x));
    case lgamma: return t * of(digamma, x);
    case sigmoid: return t * (y * (one - y));
    case softplus: return t * of(sigmoid, x);
    case digamma: throw std::logic_error("digamma has no derivative rule");
    default: return {};  // conditions and rounding are flat
  }
}

/// The chain rule, applied inside the branches of `t` so that those that are zero stay zero.
std::optional<scalar> carry(scalar y, std::size_t side, scalar t) {
  if (is_literal(t, 0)) return t;
  if (t->op != scalar_op::select || !(is_literal(t->operands[1], 0) || is_literal(t->operands[2], 0))) {
    return chain_rule(y, side, t);
  }
  const auto then = carry(y, side, t->operands[1]);
  const auto otherwise = carry(y, side, t->operands[2]);
  if (!then || !otherwise) return {};
  return select(t->operands[0], *then, *otherwise);
}

/// Rewrites `derivative` to read `result`, the value of `body`, so that the argument need not be kept.
scalar in_terms_of_result(scalar derivative, scalar body, scalar result) {
  if (body->op == scalar_op::argument) return derivative;
  // For y = (x <= 0 ? 0 : x), x <= 0 exactly where y <= 0.
  const scalar zero = literal(0);
  const bool rectifies = body->op == scalar_op::select && body->operands[1] == zero &&
                         body->operands[0] == apply(scalar_op::less_equal, {body->operands[2], zero});
  return replace(derivative, [&](scalar expression) -> std::optional<scalar> {
    if (expression == body) return result;
    if (rectifies && expression == body->operands[0]) return apply(scalar_op::less_equal, {result, zero});
    return {};
  });
}

}  // namespace

std::optional<scalar> scaled_derivative(scalar body, int position, scalar seed) {
  const scalar zero = literal(0);
  std::map<scalar, scalar> tangents;
  for (const scalar y : subexpressions({&body, 1})) {
    scalar tangent = y == argument(position) ? seed : zero;
    if (y->op == scalar_op::select) {
      tangent = select(y->operands[0], tangents.at(y->operands[1]), tangents.at(y->operands[2]));
    } else if (!is_condition(y->op)) {
      for (std::size_t side = 0; side < y->operands.size(); ++side) {
        tangent = tangent + carry(y, side, tangents.at(y->operands[side])).value_or(zero);
      }
    }
    tangents[y] = tangent;
  }
  if (is_literal(tangents.at(body), 0)) return {};
  return tangents.at(body);
}

scalar is_winner(value maximum, std::vector<access>& operands) {
  computation winner = definition_of(maximum);
  winner.combine = combiner::argmax;
  affine place;
  extent places = 1;
  for (const int loop : reduced_loops(maximum)) {
    place = maximum->loops[loop] * place + axis(loop);
    places *= maximum->loops[loop];
  }
  const auto first = static_cast<int>(operands.size());
  operands.push_back({.source = compute(winner), .index = maximum->destination});
  operands.push_back({.source = position(places), .index = {place}});
  return apply(scalar_op::equal, {argument(first), argument(first + 1)});
}

std::optional<value> adjoint(value computed, int position, value cotangent) {
  if (computed->kind != op::compute || computed->combine == combiner::argmax) return {};
  std::vector<access> operands = computed->operands;
  const auto read_at_destination = [&](value tensor) {
    operands.push_back({.source = tensor, .index = computed->destination});
    return argument(static_cast<int>(operands.size()) - 1);
  };

  scalar seed = read_at_destination(cotangent);
  if (computed->combine == combiner::max) seed = select(is_winner(computed, operands), seed, literal(0));
  auto body = scaled_derivative(computed->body, position, seed);
  if (!body) return {};
  if (is_map(computed)) body = in_terms_of_result(*body, computed->body, read_at_destination(computed));

  const access& target = computed->operands[position];
  return compute({.shape = target.source->shape,
                  .loops = computed->loops,
                  .destination = target.index,
                  .operands = std::move(operands),
                  .body = *body});
}

}  // namespace ingot::passes
