#pragma once

#include <ingot/models/resnet.hpp>

namespace nn = ingot;

inline constexpr auto resnet18 = nn::models::resnet18;
inline constexpr auto resnet50 = nn::models::resnet50;
