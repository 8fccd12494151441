#pragma once

#include <ingot/dsl/layer.hpp>

namespace ingot::dsl {

namespace formula {

inline float dropout(float x, float noise, float probability, float scale) {
  return x * (noise < probability ? 0 : scale);
}

}  // namespace formula

struct probability_must_be_from_zero_to_one {};

template <real Probability>
struct dropout : rule {
  static constexpr double probability = Probability.value;

  static constexpr text spelled() { return spell_template("dropout", Probability); }

  template <class Shape>
  static constexpr auto output(Shape /*input*/) {
    return std::conditional_t<(probability >= 0 && probability <= 1), Shape,
                              probability_must_be_from_zero_to_one>{};
  }

  static constexpr tensor lower(lowering& graph, const tensor& x) {
    if (!graph.training || probability == 0) return x;
    const double scale = probability < 1 ? 1 / (1 - probability) : 0;
    return graph.map<formula::dropout>(x.shape, x, graph.noise(x.shape), probability, scale);
  }
};

}  // namespace ingot::dsl

namespace ingot {

/// `nn.Dropout`: in training, zeroes each value with this probability and scales up the rest.
template <dsl::real Probability = dsl::real(0.5)>
inline constexpr dsl::single<dsl::dropout<Probability>> dropout{};

}  // namespace ingot
