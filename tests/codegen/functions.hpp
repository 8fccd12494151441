// A model that applies each elementary function to its one input.
#pragma once

#include <cmath>
#include <ingot/dsl.hpp>

namespace ingot::test {

inline float exponential(float x) { return std::exp(x); }
inline float exponential_less_one(float x) { return std::expm1(x); }
inline float logarithm(float x) { return std::log(x); }
inline float cosine(float x) { return std::cos(x); }
inline float error_function(float x) { return std::erf(x); }

inline constexpr auto functions =
    model(input<1> | concat(activation<exponential>, activation<exponential_less_one>, activation<logarithm>,
                            tanh, sigmoid, softplus, sine, activation<cosine>, activation<error_function>));

}  // namespace ingot::test
