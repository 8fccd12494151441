// Classifiers with one layer, so that a test can choose their logits.
#pragma once

#include <ingot/dsl.hpp>

namespace nn = ingot;

inline constexpr auto chooser = nn::model(nn::input<3> | nn::dense<3> | nn::softmax, nn::cross_entropy);
inline constexpr auto yes_or_no =
    nn::model(nn::input<1> | nn::dense<1> | nn::sigmoid, nn::binary_cross_entropy);
