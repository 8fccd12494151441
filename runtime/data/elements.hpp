#pragma once

#include <ingot/data/element_type.hpp>

#include <bit>
#include <cstddef>
#include <optional>
#include <span>

namespace ingot::io {

static_assert(std::endian::native == std::endian::little, "files are written from memory as it is");

std::size_t size_of(element_type type);

/// Whether a float holds every value of the type.
bool fits_float(element_type type);

/// Converts little-endian elements of any alignment to float, double or std::int64_t.
template <class Number>
void decode(element_type type, std::span<const std::byte> bytes, std::span<Number> values);

void swap_byte_order(element_type type, std::span<std::byte> bytes);

/// The product of the extents; none if that of the non-zero ones is too large for any file.
std::optional<std::size_t> element_count(std::span<const std::size_t> shape);

}  // namespace ingot::io
