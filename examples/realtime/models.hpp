#pragma once

#include <ingot/dsl.hpp>

namespace nn = ingot;

/// From the last 16 samples that went in to the one that comes out.
inline constexpr auto pedal =
    nn::model(nn::input<16> | nn::dense<32> | nn::tanh | nn::dense<32> | nn::tanh | nn::dense<1>, nn::mse);
