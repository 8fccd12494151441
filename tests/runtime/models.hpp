// The few small models that the tests of the runtime and of the tool share.
#pragma once

#include <ingot/dsl.hpp>

namespace nn = ingot;

inline constexpr auto slope = nn::model(nn::input<1> | nn::dense<1, {.bias = false}>, nn::mse);

inline constexpr auto regressor =
    nn::model(nn::input<3> | nn::dense<17> | nn::tanh | nn::tap<"hidden"> | nn::dense<2>, nn::mse);

inline constexpr auto spread =
    nn::model(nn::input<3> | nn::dense<17> | nn::relu | nn::normal<1>, nn::normal_loss);

inline constexpr auto classifier = nn::model(
    nn::input<5> | nn::dense<8, {.bias = false}> | nn::batch_norm | nn::relu | nn::dense<3> | nn::softmax,
    nn::cross_entropy);

inline constexpr auto detector =
    nn::model(nn::input<3> | nn::dense<8> | nn::relu | nn::dropout<0.25> | nn::dense<1> | nn::sigmoid,
              nn::binary_cross_entropy);

inline constexpr auto planar =
    nn::model(nn::input<2> | nn::dense<2> | nn::tap<"hidden"> | nn::dense<1> | nn::sigmoid);

/// An autoencoder whose weights would not fit on a stack, and whose steps are worth threads.
inline constexpr auto wide = nn::model(nn::input<32> | nn::dense<40'000> | nn::relu | nn::dense<32>, nn::mse);

inline constexpr auto autoencoder = nn::model(nn::input<6> | nn::dense<3> | nn::dense<6>, nn::mse);

namespace picture {
inline constexpr auto input =
    nn::image_input<3, 6, 6, {.resize = 8, .mean = {0.5, 0.4, 0.3}, .deviation = {0.2, 0.25, 0.3}}>;
inline constexpr auto body = nn::conv2d<8, 3> | nn::relu | nn::global_avg_pool;
}  // namespace picture

inline constexpr auto colours =
    nn::model(picture::input | picture::body | nn::dense<6> | nn::softmax, nn::cross_entropy);

inline constexpr auto tuned =
    nn::model(picture::input | nn::frozen(picture::body) | nn::dense<2> | nn::softmax, nn::cross_entropy);
