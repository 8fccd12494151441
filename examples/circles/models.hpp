#pragma once

#include <ingot/dsl.hpp>

namespace nn = ingot;

/// Squaring folds the plane, so two hidden units are enough.
inline constexpr auto two_squares =
    nn::model(nn::input<2> | nn::dense<2> | nn::square | nn::tap<"hidden"> | nn::dense<1> | nn::sigmoid,
              nn::binary_cross_entropy);

/// tanh only stretches it, so the inner circle needs a third dimension to get out.
inline constexpr auto three_tanhs =
    nn::model(nn::input<2> | nn::dense<3> | nn::tanh | nn::tap<"hidden"> | nn::dense<1> | nn::sigmoid,
              nn::binary_cross_entropy);
