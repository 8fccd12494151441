// Add allocations.cpp to the program's sources.
#pragma once

#include <cstddef>

namespace ingot::test {

/// The calls of `operator new` so far, on all threads.
std::size_t allocations();

template <class Action>
std::size_t allocations_in(const Action& action) {
  const std::size_t before = allocations();
  action();
  return allocations() - before;
}

}  // namespace ingot::test
