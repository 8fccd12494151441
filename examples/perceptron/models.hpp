#pragma once

#include <cmath>
#include <ingot/dsl.hpp>

namespace nn = ingot;

/// Rosenblatt's perceptron. A step has no useful gradient, so these have no loss, and are set by hand.
inline constexpr auto gate = nn::model(nn::input<2> | nn::dense<1> | nn::step);
inline constexpr auto inverter = nn::model(nn::input<1> | nn::dense<1> | nn::step);

inline constexpr auto one_layer =
    nn::model(nn::input<2> | nn::dense<1> | nn::sigmoid, nn::binary_cross_entropy);
inline constexpr auto two_layers =
    nn::model(nn::input<2> | nn::dense<4> | nn::tanh | nn::dense<1> | nn::sigmoid, nn::binary_cross_entropy);

inline float unit_tanh(float x) { return (1 + std::tanh(x)) / 2; }

/// Five activations of one input, side by side.
inline constexpr auto activations = nn::model(
    nn::input<1> | nn::concat(nn::step, nn::sigmoid, nn::activation<unit_tanh>, nn::relu, nn::swish<>));
