#pragma once

#include <gain.hpp>
#include <ingot/dsl.hpp>

namespace nn = ingot;

inline constexpr auto gate = nn::model(nn::input<1> | nn::activation<gain>);
