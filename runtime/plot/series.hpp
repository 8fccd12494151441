#pragma once

#include <ingot/plot/figure.hpp>

#include <cstddef>
#include <string_view>

namespace ingot::plot {

/// Throws unless the lengths are equal. `what` names the mark.
void check_length(std::string_view what, std::size_t found, std::size_t expected);

/// One of `count` evenly spaced positions, the first and last of which are the ends.
double grid_position(interval ends, std::size_t index, std::size_t count);

}  // namespace ingot::plot
