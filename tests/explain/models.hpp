#pragma once

#include <ingot/dsl.hpp>

namespace nn = ingot;

// These three have twins in record.py.
inline constexpr auto tabular = nn::model(nn::input<6> | nn::dense<8> | nn::relu | nn::dense<8> | nn::tanh |
                                              nn::dense<8> | nn::sigmoid | nn::dense<3> | nn::softmax,
                                          nn::cross_entropy);
inline constexpr auto cnn = nn::model(nn::input<2, 16, 20> | nn::conv2d<4, 3, {.padding = 1}> | nn::relu |
                                      nn::max_pool2d<3, {.stride = 2}> | nn::conv2d<6, 3> | nn::gelu |
                                      nn::global_avg_pool | nn::dense<3> | nn::softmax);
inline constexpr auto series =
    nn::model(nn::input<2, 24> | nn::conv1d<3, 3, {.stride = 2}> | nn::tanh | nn::flatten | nn::dense<2>);

inline constexpr auto logistic = nn::model(nn::input<1> | nn::dense<1> | nn::sigmoid);

/// With the right weights it is ab + cd, or any other quadratic form.
inline constexpr auto quadratic = nn::model(nn::input<4> | nn::dense<4> | nn::square | nn::dense<1>);

inline constexpr auto skewed = nn::model(nn::input<3> | nn::layer_norm | nn::laplace_mixture<1, 2>);
