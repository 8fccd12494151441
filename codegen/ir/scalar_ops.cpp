// What each scalar operation is called, what it costs and what it means in float64.
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "ir/scalar.hpp"

namespace ingot::ir {
namespace {

double digamma(double x) {
  if (x <= 0) return digamma(1 - x) - std::numbers::pi / std::tan(std::numbers::pi * x);
  if (x < 20) return digamma(x + 1) - 1 / x;
  const double s = 1 / (x * x);
  return std::log(x) - 0.5 / x - s * (1. / 12 - s * (1. / 120 - s * (1. / 252 - s / 240)));
}

#define INGOT_OP(name, arity, cost, meaning)                                               \
  scalar_op_traits {                                                                       \
    scalar_op::name, #name, arity, cost, [](const double* x) -> double { return meaning; } \
  }
#define INGOT_CMATH(name, cost) INGOT_OP(name, 1, cost, std::name(x[0]))

constexpr std::array table = {
    scalar_op_traits{scalar_op::argument, "argument", 0, 0, nullptr},
    scalar_op_traits{scalar_op::constant, "constant", 0, 0, nullptr},
    INGOT_OP(negate, 1, 1, -x[0]),
    INGOT_OP(add, 2, 1, x[0] + x[1]),
    INGOT_OP(subtract, 2, 1, x[0] - x[1]),
    INGOT_OP(multiply, 2, 1, x[0] * x[1]),
    INGOT_OP(divide, 2, 12, x[0] / x[1]),
    INGOT_OP(less, 2, 1, x[0] < x[1]),
    INGOT_OP(less_equal, 2, 1, x[0] <= x[1]),
    INGOT_OP(equal, 2, 1, x[0] == x[1]),
    INGOT_OP(sign_bit, 1, 1, std::signbit(x[0])),
    INGOT_OP(logical_not, 1, 0.5, x[0] == 0),
    INGOT_OP(logical_and, 2, 0.5, x[0] != 0 && x[1] != 0),
    INGOT_OP(logical_or, 2, 0.5, x[0] != 0 || x[1] != 0),
    INGOT_OP(select, 3, 1, x[0] != 0 ? x[1] : x[2]),
    INGOT_CMATH(abs, 1),
    INGOT_CMATH(sqrt, 16),
    INGOT_CMATH(cbrt, 60),
    INGOT_CMATH(exp, 18),
    INGOT_CMATH(expm1, 16),
    INGOT_CMATH(log, 40),
    INGOT_CMATH(log1p, 50),
    INGOT_OP(pow, 2, 90, std::pow(x[0], x[1])),
    INGOT_CMATH(sin, 20),
    INGOT_CMATH(cos, 20),
    INGOT_CMATH(tan, 50),
    INGOT_CMATH(asin, 50),
    INGOT_CMATH(acos, 60),
    INGOT_CMATH(atan, 50),
    INGOT_OP(atan2, 2, 70, std::atan2(x[0], x[1])),
    INGOT_CMATH(sinh, 50),
    INGOT_CMATH(cosh, 40),
    INGOT_CMATH(tanh, 22),
    INGOT_CMATH(asinh, 80),
    INGOT_CMATH(acosh, 80),
    INGOT_CMATH(atanh, 70),
    INGOT_CMATH(erf, 36),
    INGOT_CMATH(erfc, 50),
    INGOT_CMATH(lgamma, 200),
    INGOT_CMATH(floor, 1),
    INGOT_CMATH(ceil, 1),
    INGOT_CMATH(trunc, 1),
    INGOT_CMATH(round, 4),
    INGOT_CMATH(nearbyint, 1),
    INGOT_OP(sigmoid, 1, 24, 1 / (1 + std::exp(-x[0]))),
    INGOT_OP(softplus, 1, 28, std::max(x[0], 0.) + std::log1p(std::exp(-std::abs(x[0])))),
    INGOT_OP(digamma, 1, 150, digamma(x[0])),
};

#undef INGOT_CMATH
#undef INGOT_OP

static_assert(table.size() == static_cast<std::size_t>(scalar_op::digamma) + 1 &&
              std::ranges::is_sorted(table, {}, &scalar_op_traits::op));

}  // namespace

const scalar_op_traits& traits(scalar_op op) { return table.at(static_cast<std::size_t>(op)); }

std::optional<scalar_op> function_named(std::string_view name) {
  const auto* found = std::ranges::find(table, name, &scalar_op_traits::name);
  if (found == table.end() || found->op < scalar_op::abs || found->op >= scalar_op::sigmoid) return {};
  return found->op;
}

bool is_condition(scalar_op op) { return op >= scalar_op::less && op <= scalar_op::logical_or; }

}  // namespace ingot::ir
