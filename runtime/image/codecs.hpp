#pragma once

#include <ingot/image/image.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace ingot::io {

using byte_view = std::span<const std::uint8_t>;

struct decoded_image {
  image stored;                    // not yet upright
  std::vector<std::uint8_t> exif;  // from its TIFF header on; empty if there is none
};

// The path is for messages.
decoded_image decode_png(const std::filesystem::path& path, byte_view bytes);
decoded_image decode_jpeg(const std::filesystem::path& path, byte_view bytes);

enum class image_format { png, jpeg, other };

/// Judged from a file's first `image_magic_bytes`, or more.
image_format format_of(std::string_view start);
inline constexpr std::size_t image_magic_bytes = 4;

/// A black image, unless it is past the limits or has more pixels than its file could hold.
image allocate_image(const std::filesystem::path& path, std::size_t width, std::size_t height,
                     std::size_t most_pixels_in_file);

/// Throws unless the image has pixels, and as many as its size says.
void check_image(const image& picture);

/// Applies the orientation tag. Damaged EXIF data counts as none, as it does in viewers.
image upright(image stored, byte_view exif);

}  // namespace ingot::io
