#pragma once

#include <ingot/dsl.hpp>

namespace cases {

namespace nn = ingot;

// Each width up to two of the widest vectors plus one.
// clang-format off
#define INGOT_EACH_WIDTH(X) \
  X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15) X(16) X(17) \
  X(18) X(19) X(20) X(21) X(22) X(23) X(24) X(25) X(26) X(27) X(28) X(29) X(30) X(31) X(32) X(33)
// clang-format on
#define INGOT_SOFTMAX(width) \
  inline constexpr auto softmax_##width = nn::model(nn::input<width> | nn::softmax);
INGOT_EACH_WIDTH(INGOT_SOFTMAX)
#undef INGOT_SOFTMAX

inline constexpr auto even_kernel =
    nn::model(nn::input<1, 4> | nn::conv1d<1, 2, {.padding = nn::same, .bias = false}>);
inline constexpr auto dilated_kernel =
    nn::model(nn::input<1, 5> | nn::conv1d<1, 3, {.padding = nn::same, .dilation = 2, .bias = false}>);
inline constexpr auto overhanging_pool = nn::model(nn::input<1, 5> | nn::max_pool1d<2, {.ceil_mode = true}>);
inline constexpr auto flattened = nn::model(nn::input<2, 2> | nn::conv1d<2, 1, {.bias = false}> |
                                            nn::flatten | nn::dense<1, {.bias = false}>);
inline constexpr auto normalised = nn::model(nn::input<1> | nn::batch_norm);
inline constexpr auto rectified = nn::model(nn::input<2> | nn::relu);
inline constexpr auto squashed = nn::model(nn::input<2> | nn::tanh);

}  // namespace cases
