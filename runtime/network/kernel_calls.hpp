// What every caller of the table's kernels needs.
#pragma once

#include <ingot/table.h>

#include <cstddef>
#include <ingot/buffer.hpp>
#include <string_view>

namespace ingot::internal {

/// Throws if `kernel` was not built, naming the word of KERNELS that builds it.
void require_kernel(const ingot_table& table, const ingot_kernel& kernel, std::string_view group);

/// Runs a preparation on as many of `threads` as pay.
buffer prepare(const ingot_preparation& preparation, const float* parameters, std::size_t threads);

/// How many rows to scale and run at a time: enough to fill tiles and threads, few enough to stay in cache.
std::size_t chunk_rows_for(const ingot_table& table);

/// The workspace for up to `rows` rows on as many of `threads` as pay; 0 for a kernel that was not built.
std::size_t workspace_bytes(const ingot_kernel& kernel, std::size_t rows, std::size_t threads);

/// How many rows of `width` make `size` values. Throws unless it is a whole number.
std::size_t count_rows(std::size_t size, std::size_t width, std::string_view what);

/// Throws unless `size` is `rows` rows of `width`.
void check_rows(std::size_t size, std::size_t rows, std::size_t width, std::string_view what);

}  // namespace ingot::internal
