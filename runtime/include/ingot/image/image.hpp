#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <vector>

namespace ingot {

/// Rows from the top, with red, green and blue side by side.
struct image {
  static constexpr std::size_t channels = 3;

  std::size_t width = 0, height = 0;
  std::vector<std::uint8_t> pixels{};

  bool operator==(const image&) const = default;
};

/// Reads a PNG or a JPEG, turned upright by its EXIF orientation. Alpha is dropped, as torchvision drops it.
image read_image(const std::filesystem::path& path);

/// Atomic.
void write_png(const std::filesystem::path& path, const image& picture);

}  // namespace ingot
