// This file is itself compiled with -ffast-math.
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <ingot/network.hpp>

#include "predicting.kernels.hpp"

#ifndef __FAST_MATH__
#error "The test needs -ffast-math"
#endif

TEST_CASE("a user's -ffast-math leaves the kernels alone") {
  ingot::network<cases::squashed> net;
  const auto [near, far] = net({0.675F, 100.F});
  CHECK(std::abs(near - 0.58826F) < 1e-5F);
  CHECK(far == 1);
}
