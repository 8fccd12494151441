#pragma once

#include <string>
#include <string_view>

namespace ingot::plot {

/// Runs a script and returns what it wrote to standard output. Throws if gnuplot is missing or fails.
std::string run_gnuplot(std::string_view script);

/// A string constant that holds exactly `text`, on one line, whatever it contains.
std::string literal(std::string_view text);

}  // namespace ingot::plot
