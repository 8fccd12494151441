#pragma once

#include <ingot/dsl.hpp>

namespace nn = ingot;

inline constexpr auto clothes =
    nn::model(nn::input<784> | nn::dense<64> | nn::relu | nn::dense<10> | nn::softmax, nn::cross_entropy);
