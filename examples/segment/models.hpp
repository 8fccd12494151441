#pragma once

#include <ingot/dsl.hpp>

namespace nn = ingot;

/// A network is a value, so an ordinary function can build one.
constexpr auto classifier(auto hidden_layer) {
  return nn::model(nn::input<1> | hidden_layer | nn::tap<"hidden"> | nn::dense<1> | nn::sigmoid,
                   nn::binary_cross_entropy);
}

inline constexpr auto two_tanhs = classifier(nn::dense<2> | nn::tanh);
inline constexpr auto three_tanhs = classifier(nn::dense<3> | nn::tanh);
inline constexpr auto two_sines = classifier(nn::dense<2> | nn::sine);
