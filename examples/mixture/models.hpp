#pragma once

#include <ingot/dsl.hpp>

namespace nn = ingot;

inline constexpr auto body = nn::input<1> | nn::dense<32> | nn::tanh;

inline constexpr auto one_gaussian = nn::model(body | nn::normal<1>, nn::normal_loss);
inline constexpr auto five_gaussians = nn::model(body | nn::mixture<1, 5>, nn::mixture_loss);
