#pragma once

#include <ingot/dsl.hpp>

namespace nn = ingot;

namespace plant {

inline constexpr auto line = nn::model(nn::input<1> | nn::dense<WIDTH> | nn::dense<OUTPUTS>, nn::mse);

}  // namespace plant
