#pragma once

#include <ingot/data/samples.hpp>

#include <cstddef>
#include <filesystem>
#include <span>

namespace ingot::io {

/// Appends whole rows as floats. The first rows to be appended choose the origins.
void append_narrowed(samples& to, std::span<const double> values);

/// How many rows to hold as doubles at a time: enough to choose origins by, and few enough to stay in cache.
std::size_t rows_in_block(std::size_t width);

/// Throws if so many rows are past the limit for a data set in memory.
void check_fits_in_memory(const std::filesystem::path& source, std::size_t rows, std::size_t width);

}  // namespace ingot::io
