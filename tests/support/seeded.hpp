#pragma once

#include <random>

namespace ingot::test {

/// The same numbers in every run.
inline std::mt19937 seeded(unsigned seed) { return std::mt19937(seed); }

}  // namespace ingot::test
