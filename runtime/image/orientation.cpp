#include "image/codecs.hpp"

#include <algorithm>
#include <array>

namespace ingot::io {
namespace {

/// EXIF is a TIFF file: a byte order, then the offset of a counted list of 12-byte entries.
std::size_t orientation_in(byte_view exif) {
  const auto read = [&](std::size_t offset, std::size_t bytes) {
    std::size_t value = 0;
    if (offset + bytes > exif.size()) return value;
    for (std::size_t i = 0; i < bytes; ++i)
      value = value << 8 | exif[offset + (exif[0] == 'M' ? i : bytes - 1 - i)];
    return value;
  };
  constexpr std::size_t orientation_tag = 0x0112, entry_bytes = 12, long_type = 4;
  const std::size_t directory = read(4, 4);
  for (std::size_t i = 0, count = read(directory, 2); i < count; ++i) {
    const std::size_t entry = directory + 2 + i * entry_bytes;
    if (read(entry, 2) == orientation_tag) return read(entry + 8, read(entry + 2, 2) == long_type ? 4 : 2);
  }
  return 1;
}

/// To find where an upright pixel is stored, exchange x and y if `transposed`, then mirror.
struct turn {
  bool transposed, mirror_x, mirror_y;
};

constexpr std::array<turn, 7> turns_from_2{{{false, true, false},
                                            {false, true, true},
                                            {false, false, true},
                                            {true, false, false},
                                            {true, false, true},
                                            {true, true, true},
                                            {true, true, false}}};

}  // namespace

image upright(image stored, byte_view exif) {
  const std::size_t orientation = orientation_in(exif);
  if (orientation < 2 || orientation > 8) return stored;
  const auto [transposed, mirror_x, mirror_y] = turns_from_2[orientation - 2];

  image result{transposed ? stored.height : stored.width, transposed ? stored.width : stored.height};
  result.pixels.resize(stored.pixels.size());
  std::uint8_t* out = result.pixels.data();
  for (std::size_t y = 0; y < result.height; ++y) {
    for (std::size_t x = 0; x < result.width; ++x) {
      std::size_t column = transposed ? y : x, row = transposed ? x : y;
      if (mirror_x) column = stored.width - 1 - column;
      if (mirror_y) row = stored.height - 1 - row;
      out =
          std::copy_n(&stored.pixels[(row * stored.width + column) * image::channels], image::channels, out);
    }
  }
  return result;
}

}  // namespace ingot::io
