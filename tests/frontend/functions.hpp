// All that a user's function may contain. The test calls each function as C++, and as the front end read it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <ingot/dsl.hpp>
#include <iterator>
#include <limits>
#include <numbers>

namespace functions {

inline constexpr float gain = 1.5F;
inline const float root_two = std::sqrt(2.F);
inline constexpr struct {
  float coefficients[2];
} series{{0.25F, -0.125F}};
enum level { low = 1, high = 3 };

inline float assignments(float x) {
  float a = x;
  float b{2};
  a += b;
  a *= x;
  b = a - b;
  b /= 4;
  ++b;
  a--;
  x -= 1;
  return a + b * x;
}

inline float early_returns(float x) {
  if (x < -2) return -x;
  float y = x * x;
  if (x > 0) {
    if (x > 2) return 3 * y;
    y += x;
  } else if (x < -1) [[unlikely]] {
    y = -y;
  }
  return y;
}

inline float late_initialisation(float x) {
  float y;
  if (const float half = x / 2; half > 0.5F) {
    y = half;
  } else if (half < -0.5F) {
    return 0;
  } else {
    y = x * half;
  }
  return y;
}

inline float shadowing(float x) {
  float y = x;
  {
    const float x = 3 * y;
    y = x * y;
  }
  return x + y;
}

inline bool is_inside(float x, float limit = 1) {
  if (x < -limit) return false;
  return !(x > limit);
}

inline float conditions(float x) {
  bool flag = is_inside(x) || x >= 2.5F;
  if (x < -2) flag = !flag;
  const bool other = x > 0 ? x != 1 : x <= -1;
  return flag && other ? x : static_cast<float>(flag != other) - x * x;
}

inline float integers(float x) {
  int n = static_cast<int>(x * 3);
  n += 7;
  const int quotient = (n - 9) / 2;
  return x * static_cast<float>(quotient + (n - 9) % 3 + (n ? high : low));
}

inline float constants(float x) {
  static const float offset = 0.25F;
  constexpr float weights[]{0.5F, 2};
  static_assert(weights[1] > 0);
  return gain * x + root_two * offset + series.coefficients[1] * x * x +
         weights[1] * std::numbers::pi_v<float>;
}

inline float lambdas(float x) {
  const float scale = x + 2;
  const auto scaled = [&](float y) { return scale * y; };
  const auto shifted = [=, shift = 2 * x](auto y) { return scaled(y) + shift; };
  return shifted(x) + [x] { return x * x; }();
}

template <int Exponent>
float power(const float& x) {
  if constexpr (Exponent == 0) {
    return 1;
  } else {
    return x * power<Exponent - 1>(x);
  }
}

struct helpers {
  static float halve(float x) { return x / 2; }
  float operator()(float x) const { return 3 * x; }
};

inline float defined_later(float x);
inline float calls(float x) { return power<3>(x) + helpers::halve(x) + helpers{}(x) + defined_later(x); }
inline float defined_later(float x) {
  using std::cos;
  return cos(x);
}

struct probe {
  const char* name;
  float (*function)(float);
};

// clang-format off
#define INGOT_FUNCTION(name) {#name, name}
#define INGOT_EXPRESSION(...) {#__VA_ARGS__, [](float x) { return static_cast<float>(__VA_ARGS__); }}
inline constexpr probe probes[]{
    INGOT_FUNCTION(assignments), INGOT_FUNCTION(early_returns), INGOT_FUNCTION(late_initialisation),
    INGOT_FUNCTION(shadowing), INGOT_FUNCTION(conditions), INGOT_FUNCTION(integers), INGOT_FUNCTION(constants),
    INGOT_FUNCTION(lambdas), INGOT_FUNCTION(calls), INGOT_FUNCTION(std::cos),
    {"generic lambda", [](auto x) { return x * x; }},
    INGOT_EXPRESSION(+x * -x / 3 - 0.1), {"constant", [](float) { return 2.F; }}, INGOT_EXPRESSION((x > 0) * x + (x == 1)),
    INGOT_EXPRESSION(x / (1 + std::exp(-x))), INGOT_EXPRESSION(std::log(1 + std::exp(x))),
    INGOT_EXPRESSION(std::exp(x) / (std::exp(x) + 1.0)), INGOT_EXPRESSION(std::log1p(std::exp(x))),
    INGOT_EXPRESSION(std::abs(x) + std::fabs(x - 1)), INGOT_EXPRESSION(std::sqrt(x)), INGOT_EXPRESSION(std::cbrt(x)),
    INGOT_EXPRESSION(std::exp(x) + std::exp2(x) + std::expm1(x)),
    INGOT_EXPRESSION(std::log(x) + std::log2(x) + std::log10(x)), INGOT_EXPRESSION(std::log1p(x)),
    INGOT_EXPRESSION(std::pow(x, 2) + std::pow(x, 3)), INGOT_EXPRESSION(std::pow(x, 5)),
    INGOT_EXPRESSION(std::pow(x, -2)), INGOT_EXPRESSION(std::pow(x, 1.5F)), INGOT_EXPRESSION(std::pow(x * x + 1, x)),
    INGOT_EXPRESSION(sinf(x) + __builtin_cosf(x)), INGOT_EXPRESSION(std::tan(x)),
    INGOT_EXPRESSION(std::asin(x / 3) + 2 * std::acos(x / 3)), INGOT_EXPRESSION(std::atan(x)),
    INGOT_EXPRESSION(std::atan2(x, x - 0.75F)), INGOT_EXPRESSION(std::sinh(x) + 2 * std::cosh(x)),
    INGOT_EXPRESSION(std::tanh(x)), INGOT_EXPRESSION(std::asinh(x)), INGOT_EXPRESSION(std::acosh(x)),
    INGOT_EXPRESSION(std::atanh(x / 3)), INGOT_EXPRESSION(std::erf(x) + 3 * std::erfc(x)),
    INGOT_EXPRESSION(std::lgamma(x + 0.125F)), INGOT_EXPRESSION(std::tgamma(x + 0.125F)),
    INGOT_EXPRESSION(std::floor(x) + 10 * std::ceil(x) + 100 * std::trunc(x)),
    INGOT_EXPRESSION(std::round(x) + 10 * std::nearbyint(x) + 100 * std::rint(x)),
    INGOT_EXPRESSION(std::lround(x) + 10 * std::lrint(x)),
    INGOT_EXPRESSION(std::min(x, 1.F) + 2 * std::max(x, -1.F)), INGOT_EXPRESSION(std::max({x, x * x, 0.5F})),
    INGOT_EXPRESSION(std::clamp(x, -1.F, 2.F)), INGOT_EXPRESSION(std::fmin(x, 1.F) + 2 * std::fmax(-1.F, x)),
    INGOT_EXPRESSION(std::fdim(x, 1.F)), INGOT_EXPRESSION(std::copysign(x - 1, x) + std::signbit(x)),
    INGOT_EXPRESSION(std::fma(x, x, 2.F) + std::lerp(1.F, x, x)), INGOT_EXPRESSION(std::ldexp(x, 3)),
    INGOT_EXPRESSION(std::hypot(x, 2 * x) + std::hypot(x, 1.F, 2.F)),
    INGOT_EXPRESSION(std::fmod(x, 0.75F)), INGOT_EXPRESSION(std::remainder(x, 2.F)),
    INGOT_EXPRESSION(std::isnan(x) + 2 * std::isinf(1 / x) + 4 * std::isfinite(1 / x)),
    INGOT_EXPRESSION(std::min(x, std::numeric_limits<float>::infinity())),
};
#undef INGOT_EXPRESSION
#undef INGOT_FUNCTION
// clang-format on

template <std::size_t First, std::size_t Count>
constexpr auto side_by_side() {
  if constexpr (Count == 1) {
    return ingot::slice<First, First + 1> | ingot::activation<probes[First].function>;
  } else {
    return ingot::concat(side_by_side<First, Count / 2>(),
                         side_by_side<First + Count / 2, Count - Count / 2>());
  }
}

/// Input and output i belong to probe i.
inline constexpr auto all =
    ingot::model(ingot::input<std::size(probes)> | side_by_side<0, std::size(probes)>());

}  // namespace functions
