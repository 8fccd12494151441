#pragma once

#include <ingot/data/element_type.hpp>
#include "data/byte_stream.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace ingot::io {

struct array_header {
  element_type type = element_type::f32;
  bool big_endian = false, fortran_order = false;
  std::vector<std::size_t> shape{};
  std::size_t bytes = 0;  // that the header itself takes
};

/// How many of a file's first bytes tell its format.
inline constexpr std::size_t array_magic_bytes = 4;

bool is_array_magic(std::string_view magic);

/// Reads the header of a `.npy` or IDX file, leaving the stream at the first element.
array_header read_array_header(byte_stream& stream);

/// For float32 in row-major order. Its length does not depend on the first extent.
std::string make_npy_header(const std::vector<std::size_t>& shape);

}  // namespace ingot::io
