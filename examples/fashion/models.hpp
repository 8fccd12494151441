#pragma once

#include <ingot/dsl.hpp>

namespace nn = ingot;

/// Halves the height and the width.
template <std::size_t Channels>
inline constexpr auto block = nn::conv2d<Channels, 3, {.padding = nn::same, .bias = false}> | nn::batch_norm |
                              nn::max_pool2d<2> | nn::relu;

inline constexpr auto clothes =
    nn::model(nn::input<1, 28, 28> | block<16> | block<32> | nn::flatten | nn::dense<128> | nn::relu |
                  nn::dropout<0.3> | nn::dense<10> | nn::softmax,
              nn::cross_entropy);
