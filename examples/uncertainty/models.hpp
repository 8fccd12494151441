#pragma once

#include <ingot/dsl.hpp>

namespace nn = ingot;

/// Learns the mean and the deviation together.
inline constexpr auto joint = nn::model(
    nn::input<1> | nn::dense<128> | nn::relu | nn::dense<128> | nn::relu | nn::normal<1>, nn::normal_loss);

/// Learns only the deviation, round another model's mean.
inline constexpr auto wrapper = nn::model(
    nn::input<1> | nn::dense<64> | nn::relu | nn::dense<64> | nn::relu | nn::sigma<1>, nn::normal_loss);
