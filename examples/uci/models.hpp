#pragma once

#include <ingot/dsl.hpp>

namespace nn = ingot;

/// The paper's network, with β-NLL. A set with fewer than 16 features leaves the other inputs at zero.
inline constexpr auto regressor =
    nn::model(nn::input<16> | nn::dense<50> | nn::relu | nn::normal<1>, nn::normal_loss.beta<0.5>);
