#include "frontend/math_library.hpp"

#include <algorithm>
#include <limits>
#include <numbers>
#include <numeric>

namespace ingot::frontend {
namespace {

using ir::literal;
using ir::scalar;
using op = ir::scalar_op;
using operands = const std::vector<scalar>&;

scalar call(op function, scalar x) { return ir::apply(function, {x}); }
scalar power(scalar base, scalar exponent) { return ir::apply(op::pow, {base, exponent}); }
scalar magnitude(scalar x) { return call(op::abs, x); }

scalar infinity() { return literal(std::numeric_limits<double>::infinity()); }
scalar is_nan(scalar x) { return is_false(is_equal(x, x)); }
scalar is_infinite(scalar x) { return is_equal(magnitude(x), infinity()); }

// As std::min and std::max, these give the first of a tie.
scalar smaller(scalar a, scalar b) { return ir::select(is_less(b, a), b, a); }
scalar larger(scalar a, scalar b) { return ir::select(is_less(a, b), b, a); }

scalar fold(operands x, scalar (*join)(scalar, scalar)) {
  return std::accumulate(x.begin() + 1, x.end(), x[0], join);
}

scalar copy_sign(operands x) {
  return ir::select(call(op::sign_bit, x[1]), -magnitude(x[0]), magnitude(x[0]));
}

/// Scaled by the largest side, so that the squares neither overflow nor vanish.
scalar hypotenuse(operands sides) {
  scalar largest = literal(0);
  scalar total = literal(0);
  for (const scalar side : sides) {
    largest = larger(largest, magnitude(side));
    total = total + magnitude(side);
  }
  scalar squares = literal(0);
  for (const scalar side : sides) squares = squares + (side / largest) * (side / largest);
  const scalar finite = ir::select(is_equal(largest, literal(0)), total, largest * call(op::sqrt, squares));
  return ir::select(is_equal(largest, infinity()), largest, finite);
}

/// Below zero, Γ is negative wherever floor(x) is odd.
scalar gamma(operands x) {
  const scalar size = call(op::exp, call(op::lgamma, x[0]));
  return ir::select(is_equal(modulo(call(op::floor, x[0]), literal(2)), literal(-1)), -size, size);
}

scalar clamp(operands x) { return ir::select(is_less(x[0], x[1]), x[1], smaller(x[0], x[2])); }

struct composition {
  std::vector<std::string_view> names;
  std::size_t fewest, most;  ///< arguments
  scalar (*build)(operands);
};

const std::vector<composition>& compositions() {
  constexpr std::size_t many = std::numeric_limits<std::size_t>::max();
  static const std::vector<composition> table{
      {{"min"}, 1, many, [](operands x) { return fold(x, smaller); }},
      {{"max"}, 1, many, [](operands x) { return fold(x, larger); }},
      {{"clamp"}, 3, 3, clamp},
      {{"fmin"}, 2, 2, [](operands x) { return ir::select(is_nan(x[0]), x[1], smaller(x[0], x[1])); }},
      {{"fmax"}, 2, 2, [](operands x) { return ir::select(is_nan(x[0]), x[1], larger(x[0], x[1])); }},
      {{"fdim"},
       2,
       2,
       [](operands x) { return ir::select(ir::apply(op::less_equal, x), literal(0), x[0] - x[1]); }},
      {{"fabs"}, 1, 1, [](operands x) { return magnitude(x[0]); }},
      {{"copysign"}, 2, 2, copy_sign},
      {{"fma"}, 3, 3, [](operands x) { return x[0] * x[1] + x[2]; }},
      {{"lerp"}, 3, 3, [](operands x) { return (literal(1) - x[2]) * x[0] + x[2] * x[1]; }},
      {{"hypot"}, 2, 3, hypotenuse},
      {{"exp2"}, 1, 1, [](operands x) { return power(literal(2), x[0]); }},
      {{"ldexp", "scalbn"}, 2, 2, [](operands x) { return x[0] * power(literal(2), x[1]); }},
      {{"log2"}, 1, 1, [](operands x) { return call(op::log, x[0]) / literal(std::numbers::ln2); }},
      {{"log10"}, 1, 1, [](operands x) { return call(op::log, x[0]) / literal(std::numbers::ln10); }},
      {{"tgamma"}, 1, 1, gamma},
      {{"fmod"}, 2, 2, [](operands x) { return modulo(x[0], x[1]); }},
      {{"remainder"}, 2, 2, [](operands x) { return x[0] - call(op::nearbyint, x[0] / x[1]) * x[1]; }},
      {{"rint", "lrint", "llrint"}, 1, 1, [](operands x) { return call(op::nearbyint, x[0]); }},
      {{"lround", "llround"}, 1, 1, [](operands x) { return call(op::round, x[0]); }},
      {{"signbit"}, 1, 1, [](operands x) { return call(op::sign_bit, x[0]); }},
      {{"isnan"}, 1, 1, [](operands x) { return is_nan(x[0]); }},
      {{"isinf"}, 1, 1, [](operands x) { return is_infinite(x[0]); }},
      {{"isfinite"}, 1, 1, [](operands x) { return is_less(magnitude(x[0]), infinity()); }},
  };
  return table;
}

std::optional<scalar> call_exact(std::string_view name, operands arguments) {
  for (const composition& entry : compositions()) {
    const bool fits = arguments.size() >= entry.fewest && arguments.size() <= entry.most;
    if (fits && std::ranges::count(entry.names, name) > 0) return entry.build(arguments);
  }
  const auto function = ir::function_named(name);
  if (!function || ir::traits(*function).arity != std::ssize(arguments)) return {};
  return ir::apply(*function, arguments);
}

}  // namespace

std::optional<scalar> call_library(std::string_view name, const std::vector<scalar>& arguments) {
  constexpr std::string_view builtin = "__builtin_";
  if (name.starts_with(builtin)) name.remove_prefix(builtin.size());
  if (const auto result = call_exact(name, arguments)) return result;
  if (!name.ends_with('f') && !name.ends_with('l')) return {};
  return call_exact(name.substr(0, name.size() - 1), arguments);
}

scalar is_false(scalar condition) { return call(op::logical_not, condition); }
scalar both(scalar a, scalar b) { return ir::apply(op::logical_and, {a, b}); }
scalar either(scalar a, scalar b) { return ir::apply(op::logical_or, {a, b}); }
scalar is_less(scalar a, scalar b) { return ir::apply(op::less, {a, b}); }
scalar is_equal(scalar a, scalar b) { return ir::apply(op::equal, {a, b}); }
scalar truncated(scalar x) { return call(op::trunc, x); }
scalar modulo(scalar a, scalar b) { return a - truncated(a / b) * b; }

}  // namespace ingot::frontend
