// Every layer, option, head and loss. twins.py has each model in PyTorch, under the same name.
#pragma once

#include <cmath>
#include <ingot/dsl.hpp>

namespace reference {

namespace nn = ingot;

inline float snake(float x) { return x + std::sin(x) * std::sin(x); }
inline float cauchy(float prediction, float target) { return std::log1p(std::pow(prediction - target, 2.F)); }

inline constexpr auto activations =
    nn::model(nn::input<3> | nn::dense<4> |
                  nn::concat(nn::identity, nn::relu, nn::leaky_relu<>, nn::leaky_relu<0.2>, nn::sigmoid,
                             nn::tanh, nn::softplus, nn::elu, nn::swish<>, nn::swish<1.5>, nn::gelu, nn::sine,
                             nn::square, nn::activation<snake>) |
                  nn::dense<2, {.bias = false}>,
              nn::mse);

inline constexpr auto inference_only =
    nn::model(nn::input<5> | nn::dropout<0.3> | nn::concat(nn::step, nn::softmax));

inline constexpr auto images = nn::model(
    nn::input<4, 9, 8> | nn::conv2d<6, {3, 2}, {.stride = {2, 1}, .padding = {1, 2}, .groups = 2}> |
        nn::batch_norm | nn::relu |
        nn::residual(
            nn::conv2d<6, {2, 3}, {.padding = nn::same, .dilation = {1, 2}, .groups = 6, .bias = false}>) |
        nn::named<"block">(nn::residual(nn::conv2d<5, 3, {.stride = 2, .padding = 1}> | nn::tanh,
                                        nn::named<"downsample">(nn::conv2d<5, 1, {.stride = 2}>))) |
        nn::global_avg_pool | nn::dense<3> | nn::softmax,
    nn::cross_entropy);

inline constexpr auto signals = nn::model(
    nn::input<3, 17> | nn::conv1d<4, 4, {.padding = nn::same}> | nn::max_pool1d<2, {.ceil_mode = true}> |
        nn::conv1d<6, 3, {.stride = 2, .padding = 3, .dilation = 2, .groups = 2, .bias = false}> |
        nn::avg_pool1d<3, {.stride = 2, .padding = 1, .ceil_mode = true}> | nn::layer_norm | nn::flatten |
        nn::dense<2> | nn::sigmoid,
    nn::binary_cross_entropy);

// Windows that stop short, overlap, overhang, and would start in the padding.
inline constexpr auto pools =
    nn::model(nn::input<2, 5, 6> |
              nn::concat(nn::max_pool2d<2> | nn::flatten,
                         nn::max_pool2d<{3, 2}, {.stride = {2, 1}, .padding = {1, 0}}> | nn::flatten,
                         nn::max_pool2d<{2, 3}, {.stride = 2, .padding = 1, .ceil_mode = true}> | nn::flatten,
                         nn::avg_pool2d<{2, 4}> | nn::flatten,
                         nn::avg_pool2d<{2, 3}, {.stride = 2, .padding = 1, .ceil_mode = true}> | nn::flatten,
                         nn::avg_pool2d<{3, 4}, {.ceil_mode = true}> | nn::flatten));

inline constexpr auto fine_tuning =
    nn::model(nn::input<12> | nn::reshape<3, 4> | nn::frozen(nn::conv1d<4, 2> | nn::batch_norm) |
                  nn::tap<"features"> | nn::concat(nn::slice<1, 3>, nn::conv1d<1, 1>) | nn::flatten |
                  nn::named<"b">(nn::dense<5> | nn::elu | nn::batch_norm) | nn::dropout<0> | nn::layer_norm |
                  nn::frozen(nn::named<"fc">(nn::dense<2>)),
              nn::loss<cauchy>);

inline constexpr auto features = nn::input<3>;

inline constexpr auto mae = nn::model(features | nn::dense<3>, nn::mae);
inline constexpr auto huber = nn::model(features | nn::dense<3>, nn::huber);
inline constexpr auto binary = nn::model(features | nn::dense<3> | nn::sigmoid, nn::binary_cross_entropy);
inline constexpr auto normal = nn::model(features | nn::normal<2>, nn::normal_loss);
inline constexpr auto beta_nll = nn::model(features | nn::normal<2>, nn::normal_loss.beta<0.5>);
inline constexpr auto sigma = nn::model(features | nn::sigma<2>, nn::normal_loss);
inline constexpr auto mixture = nn::model(features | nn::mixture<2, 3>, nn::mixture_loss);
inline constexpr auto laplace = nn::model(features | nn::laplace_mixture<2, 3>, nn::mixture_loss);
inline constexpr auto wrapper = nn::model(features | nn::laplace_mixture<1, 2>, nn::mixture_loss.black_box);
inline constexpr auto quantiles = nn::model(features | nn::quantiles<0.1, 0.5, 0.8>, nn::pinball);
inline constexpr auto dirichlet = nn::model(features | nn::concentration, nn::dirichlet_loss<4>);

}  // namespace reference
