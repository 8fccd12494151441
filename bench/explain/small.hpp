#pragma once

#include <ingot/dsl.hpp>

namespace nn = ingot;

inline constexpr auto hidden = nn::input<16> | nn::dense<64> | nn::relu | nn::dense<64> | nn::relu;

inline constexpr auto regressor = nn::model(hidden | nn::dense<1>);
inline constexpr auto controller = nn::model(hidden | nn::dense<4>);

inline constexpr auto small_cnn =
    nn::model(nn::input<1, 28, 28> | nn::conv2d<16, 3, {.padding = 1}> | nn::relu | nn::max_pool2d<2> |
              nn::conv2d<32, 3, {.padding = 1}> | nn::relu | nn::global_avg_pool | nn::dense<10>);
