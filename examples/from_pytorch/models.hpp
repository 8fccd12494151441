#pragma once

#include <cmath>
#include <ingot/dsl.hpp>

namespace nn = ingot;

inline float squareplus(float x) { return (x + std::sqrt(x * x + 4)) / 2; }

inline constexpr auto waveforms =
    nn::model(nn::input<1, 32> |
              nn::named<"features">(nn::conv1d<8, 5> | nn::batch_norm | nn::activation<squareplus> |
                                    nn::max_pool1d<4>) |
              nn::flatten | nn::named<"head">(nn::dense<3>) | nn::softmax);
