#include "ir/scalar.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>

namespace ingot::ir {
namespace {

using enum scalar_op;

bool is_constant(scalar expression) { return expression->op == constant; }

/// u, if `expression` is 1 + exp(u).
std::optional<scalar> logistic_exponent(scalar expression) {
  if (expression->op != add) return {};
  for (const std::size_t side : {0, 1}) {
    const scalar power = expression->operands[side];
    if (power->op == exp && is_literal(expression->operands[1 - side], 1)) return power->operands[0];
  }
  return {};
}

std::optional<scalar> stable_form(scalar_op op, const std::vector<scalar>& x) {
  if (op == log1p && x[0]->op == exp) return apply(softplus, x[0]->operands);
  if (op != log && op != divide) return {};
  const auto u = logistic_exponent(x.back());
  if (!u) return {};
  if (op == log) return apply(softplus, {*u});
  return x[0] == apply(exp, {*u}) ? apply(sigmoid, {*u}) : x[0] * apply(sigmoid, {-*u});
}

bool is_power_of_two(scalar expression) {
  int exponent = 0;
  return is_constant(expression) && std::abs(std::frexp(expression->constant, &exponent)) == 0.5 &&
         std::abs(exponent) < 100;
}

/// Only rewrites that keep NaN and infinity as they are: x * 0 is not among them.
std::optional<scalar> identity_form(scalar_op op, const std::vector<scalar>& x) {
  switch (op) {
    case negate:
    case logical_not:
      if (x[0]->op == op) return x[0]->operands[0];
      break;
    case add:
    case multiply:
    case logical_and:
    case logical_or:
      for (const std::size_t side : {0, 1}) {
        const bool zero_is_neutral = op == add || op == logical_or;
        if (is_literal(x[side], zero_is_neutral ? 0 : 1)) return x[1 - side];
        if (is_condition(op) && is_constant(x[side])) return x[side];
        if (op == multiply && is_literal(x[side], -1)) return -x[1 - side];
      }
      break;
    case subtract:
      if (is_literal(x[1], 0)) return x[0];
      break;
    case divide:
      if (is_power_of_two(x[1])) return x[0] * literal(1 / x[1]->constant);
      break;
    case pow:
      if (is_literal(x[1], 0)) return literal(1);
      if (is_literal(x[1], 1)) return x[0];
      if (is_literal(x[1], 2)) return x[0] * x[0];
      if (is_literal(x[1], 3)) return x[0] * x[0] * x[0];
      break;
    case scalar_op::select:
      if (is_constant(x[0])) return is_literal(x[0], 0) ? x[2] : x[1];
      if (x[1] == x[2]) return x[1];
      if (x[0]->op == logical_not) return ir::select(x[0]->operands[0], x[2], x[1]);
      break;
    default: break;
  }
  return {};
}

}  // namespace

scalar argument(int position) { return scalar({.op = scalar_op::argument, .argument = position}); }

scalar literal(double value) { return scalar({.op = constant, .constant = value}); }

bool is_literal(scalar expression, double value) {
  return is_constant(expression) && static_cast<double>(expression->constant) == value;
}

scalar apply(scalar_op op, std::vector<scalar> operands) {
  if (std::ssize(operands) != traits(op).arity || operands.empty()) {
    throw std::logic_error("wrong number of operands for " + std::string(traits(op).name));
  }
  if (std::ranges::all_of(operands, is_constant)) {
    std::vector<double> values(operands.size());
    std::ranges::transform(operands, values.begin(), [](scalar x) -> double { return x->constant; });
    return literal(traits(op).evaluate(values.data()));
  }
  if (const auto form = stable_form(op, operands)) return *form;
  if (const auto form = identity_form(op, operands)) return *form;
  return scalar({.op = op, .operands = std::move(operands)});
}

std::vector<scalar> subexpressions(std::span<const scalar> roots) {
  std::vector<scalar> order;
  std::set<scalar> seen;
  const std::function<void(scalar)> visit = [&](scalar expression) {
    if (!seen.insert(expression).second) return;
    std::ranges::for_each(expression->operands, visit);
    order.push_back(expression);
  };
  std::ranges::for_each(roots, visit);
  return order;
}

scalar replace(scalar root, const std::function<std::optional<scalar>(scalar)>& replacement) {
  std::map<scalar, scalar> done;
  const std::function<scalar(scalar)> visit = [&](scalar expression) {
    if (const auto found = done.find(expression); found != done.end()) return found->second;
    if (const auto replaced = replacement(expression)) return done[expression] = *replaced;
    if (expression->operands.empty()) return expression;
    std::vector<scalar> operands = expression->operands;
    std::ranges::transform(operands, operands.begin(), visit);
    return done[expression] = apply(expression->op, std::move(operands));
  };
  return visit(root);
}

scalar substitute(scalar body, std::span<const scalar> arguments) {
  return replace(body, [&](scalar expression) -> std::optional<scalar> {
    if (expression->op != scalar_op::argument) return {};
    return arguments[expression->argument];
  });
}

bool uses_argument(scalar body, int position) {
  return std::ranges::count(subexpressions({&body, 1}), ir::argument(position)) > 0;
}

double cost(scalar body) {
  double total = 0;
  for (const scalar expression : subexpressions({&body, 1})) total += traits(expression->op).cost;
  return total;
}

}  // namespace ingot::ir
