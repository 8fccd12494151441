#pragma once

#include <ingot/dsl.hpp>

namespace cases {

namespace nn = ingot;

inline constexpr auto normal = nn::model(nn::input<1> | nn::normal<1>, nn::normal_loss);
inline constexpr auto mixture = nn::model(nn::input<1> | nn::mixture<1, 2>, nn::mixture_loss);
inline constexpr auto classifier = nn::model(nn::input<1> | nn::dense<2> | nn::softmax, nn::cross_entropy);
inline constexpr auto dropping =
    nn::model(nn::input<1> | nn::dropout<0.25> | nn::dropout<0.5> | nn::dense<1>, nn::mse);

}  // namespace cases
