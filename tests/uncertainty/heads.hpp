// A small model for each kind of head.
#pragma once

#include <ingot/dsl.hpp>

namespace nn = ingot;

inline constexpr auto body = nn::input<1> | nn::dense<16> | nn::tanh;

inline constexpr auto plain = nn::model(body | nn::dense<2>, nn::mse);
inline constexpr auto gaussian = nn::model(body | nn::normal<1>, nn::normal_loss);
inline constexpr auto branches = nn::model(body | nn::mixture<1, 3>, nn::mixture_loss);
inline constexpr auto fan = nn::model(body | nn::quantiles<0.05, 0.5, 0.95>, nn::pinball);

inline constexpr auto wrapper = nn::model(body | nn::sigma<1>, nn::normal_loss);
inline constexpr auto skewed = nn::model(body | nn::laplace_mixture<1, 2>, nn::mixture_loss.black_box);
inline constexpr auto doubt = nn::model(body | nn::concentration, nn::dirichlet_loss<2>);
