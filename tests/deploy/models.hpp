#pragma once

#include <ingot/dsl.hpp>

namespace nn = ingot;

inline constexpr auto controller =
    nn::model(nn::input<16> | nn::dense<64> | nn::tanh | nn::dense<64> | nn::tanh | nn::dense<4>);

inline constexpr auto spread =
    nn::model(nn::input<3> | nn::dense<17> | nn::tanh | nn::normal<2>, nn::normal_loss);

inline constexpr auto boxed = nn::model(nn::input<2> | nn::sigma<1>, nn::normal_loss);

/// Has values to prepare: a batch norm to fold, and Winograd's transform of the second convolution.
inline constexpr auto digits =
    nn::model(nn::input<2, 8, 8> | nn::conv2d<16, 1> | nn::batch_norm | nn::conv2d<16, 3, {.padding = 1}> |
                  nn::square | nn::global_avg_pool | nn::dense<3> | nn::softmax,
              nn::cross_entropy);

/// Scales each row by its own mean and spread.
inline constexpr auto echo = nn::model(nn::input<5> | nn::dense<2> | nn::dense<5>, nn::mse);
