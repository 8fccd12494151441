#pragma once

#include <cstddef>

/// Input past these is refused. docs/data.md lists them.
namespace ingot::io::limits {

inline constexpr std::size_t rank = 32;
inline constexpr std::size_t safetensors_header_bytes = std::size_t{64} << 20;
inline constexpr std::size_t npy_header_bytes = 65'535;
inline constexpr std::size_t values_in_row = std::size_t{1} << 26;
inline constexpr std::size_t values_in_memory = std::size_t{1} << 32;
inline constexpr std::size_t record_bytes = std::size_t{16} << 20;
inline constexpr std::size_t columns = 1'000'000;
inline constexpr std::size_t categories = 30'000;
inline constexpr std::size_t pixels = std::size_t{1} << 28;
inline constexpr std::size_t image_side = 65'535;
inline constexpr std::size_t image_file_bytes = std::size_t{1} << 30;
inline constexpr int jpeg_scans = 200;

/// No deflated stream grows more, so a file's size bounds what its header may promise.
inline constexpr std::size_t deflate_ratio = 1032;

}  // namespace ingot::io::limits
