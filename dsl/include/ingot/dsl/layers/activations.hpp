// Activations are plain functions. At a kink, the branch taken decides the gradient, so each comparison
// is written the way that gives PyTorch's, and lets NaN through.
#pragma once

#include <cmath>
#include <ingot/dsl/layer.hpp>

namespace ingot::dsl {

namespace formula {

inline float relu(float x) { return x <= 0 ? 0 : x; }
inline float sigmoid(float x) { return 1 / (1 + std::exp(-x)); }
inline float tanh(float x) { return std::tanh(x); }
inline float softplus(float x) { return std::log(1 + std::exp(x)); }
inline float elu(float x) { return x > 0 ? x : std::expm1(x); }
inline float gelu(float x) { return 0.5F * x * (1 + std::erf(x * 0.70710678F)); }
inline float sine(float x) { return std::sin(x); }
inline float leaky_relu(float x, float slope) { return x > 0 ? x : slope * x; }
inline float swish(float x, float beta) { return x / (1 + std::exp(-(beta * x))); }

inline float step(float x) {
  if (x > 0) return 1;
  return x <= 0 ? 0 : x;
}

}  // namespace formula

/// Applies `Function(x, Constants...)` to each element.
template <name Name, auto Function, real... Constants>
struct pointwise : shape_preserving {
  static constexpr text spelled() { return spell_template(Name.letters, Constants...); }

  static constexpr tensor lower(lowering& graph, const tensor& x) {
    graph.scores = x;
    return graph.map<Function>(x.shape, x, Constants.value...);
  }
};

struct sigmoid : pointwise<"sigmoid", formula::sigmoid> {
  static constexpr head_summary head{head_kind::sigmoid, 0, 1, {}};
};

struct step : pointwise<"step", formula::step> {
  static constexpr bool differentiable = false;
};

template <float (*Function)(float)>
struct activation : pointwise<"activation", Function> {
  static constexpr function_handle user_function = handle_of<Function>;
};

}  // namespace ingot::dsl

namespace ingot {

inline constexpr dsl::single<dsl::pointwise<"relu", dsl::formula::relu>> relu{};
inline constexpr dsl::single<dsl::sigmoid> sigmoid{};
inline constexpr dsl::single<dsl::pointwise<"tanh", dsl::formula::tanh>> tanh{};
inline constexpr dsl::single<dsl::pointwise<"softplus", dsl::formula::softplus>> softplus{};
inline constexpr dsl::single<dsl::pointwise<"elu", dsl::formula::elu>> elu{};
inline constexpr dsl::single<dsl::pointwise<"gelu", dsl::formula::gelu>> gelu{};
inline constexpr dsl::single<dsl::pointwise<"sine", dsl::formula::sine>> sine{};
inline constexpr dsl::single<dsl::pointwise<"square", dsl::formula::square>> square{};

/// 1 where x > 0, else 0. It cannot be trained through.
inline constexpr dsl::single<dsl::step> step{};

template <dsl::real Slope = dsl::real(0.01)>
inline constexpr dsl::single<dsl::pointwise<"leaky_relu", dsl::formula::leaky_relu, Slope>> leaky_relu{};

/// x * sigmoid(Beta * x).
template <dsl::real Beta = dsl::real(1)>
inline constexpr dsl::single<dsl::pointwise<"swish", dsl::formula::swish, Beta>> swish{};

/// A function of your own, or a lambda without captures. The generator differentiates and vectorises it.
template <float (*Function)(float)>
inline constexpr dsl::single<dsl::activation<Function>> activation{};

}  // namespace ingot
