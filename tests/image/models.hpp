#pragma once

#include <ingot/dsl.hpp>

namespace nn = ingot;

inline constexpr auto tile =
    nn::image_input<3, 8, 8, {.resize = 8, .mean = {0.5, 0.5, 0.5}, .deviation = {0.25, 0.25, 0.25}}>;
inline constexpr auto body = nn::conv2d<8, 3> | nn::batch_norm | nn::relu | nn::global_avg_pool;

inline constexpr auto pretrained = nn::model(tile | body | nn::dense<3> | nn::softmax, nn::cross_entropy);
inline constexpr auto tuned =
    nn::model(tile | nn::frozen(body) | nn::dense<2> | nn::softmax, nn::cross_entropy);
