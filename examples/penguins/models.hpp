#pragma once

#include <cmath>
#include <ingot/dsl.hpp>

namespace nn = ingot;

/// An ordinary function: the generator differentiates and vectorises it.
inline float snake(float x) { return x + std::sin(x) * std::sin(x); }

/// Bill length, bill depth and flipper length give the mean and the standard deviation of body mass.
inline constexpr auto mass =
    nn::model(nn::input<3> | nn::dense<64> | nn::relu | nn::dense<64> | nn::activation<snake> | nn::normal<1>,
              nn::normal_loss);

static_assert(mass.input_size == 3 && mass.output_size == 2 && mass.parameter_count == 4546);
