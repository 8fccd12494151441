#pragma once

#include <cmath>
#include <ingot/dsl.hpp>

namespace cases {

namespace nn = ingot;

inline float naive_swish(float x) { return x / (1 + std::exp(-x)); }
inline float naive_softplus(float x) { return std::log(1 + std::exp(x)); }
inline float guarded_root(float x) { return x > 0 ? std::sqrt(x) : 0; }

inline constexpr auto own_swish = nn::model(nn::input<2> | nn::activation<naive_swish>);
inline constexpr auto own_softplus = nn::model(nn::input<2> | nn::activation<naive_softplus>);
inline constexpr auto own_root = nn::model(nn::input<2> | nn::activation<guarded_root>);

}  // namespace cases
