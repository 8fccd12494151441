#pragma once

#include <ingot/dsl.hpp>

namespace nn = ingot;

template <int Inputs, int First, int Second, int Outputs>
constexpr auto two_hidden_layers(auto activation) {
  return nn::model(nn::input<Inputs> | nn::dense<First> | activation | nn::dense<Second> | activation |
                   nn::dense<Outputs>);
}

inline constexpr auto control = two_hidden_layers<16, 64, 64, 4>(nn::tanh);
inline constexpr auto tiny = two_hidden_layers<3, 8, 8, 1>(nn::tanh);
inline constexpr auto odd = two_hidden_layers<7, 21, 33, 3>(nn::relu);
inline constexpr auto larger = two_hidden_layers<24, 96, 48, 8>(nn::relu);
