#pragma once

#include <ingot/dsl.hpp>

namespace nn = ingot;

inline constexpr auto member =
    nn::model(nn::input<8> | nn::dense<50> | nn::relu | nn::normal<1>, nn::normal_loss.beta<0.5>);
