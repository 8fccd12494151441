#include <ingot/image/image.hpp>

#include "data/input_file.hpp"
#include "data/limits.hpp"
#include "data/messages.hpp"
#include "image/codecs.hpp"

#include <string_view>
#include <utility>

namespace ingot {

io::image_format io::format_of(std::string_view start) {
  if (start.starts_with("\x89PNG")) return image_format::png;
  return start.starts_with("\xFF\xD8\xFF") ? image_format::jpeg : image_format::other;
}

image io::allocate_image(const std::filesystem::path& path, std::size_t width, std::size_t height,
                         std::size_t most_pixels_in_file) {
  if (width > limits::image_side || height > limits::image_side || width * height > limits::pixels) {
    refuse_file(path, "{} by {} pixels are over the limit of {} on a side and {} in all", width, height,
                limits::image_side, limits::pixels);
  }
  if (width * height > most_pixels_in_file) {
    refuse_file(path, "the file is truncated: it is too short for {} by {} pixels", width, height);
  }
  return {width, height, std::vector<std::uint8_t>(width * height * image::channels)};
}

void io::check_image(const image& picture) {
  if (picture.pixels.empty() || picture.pixels.size() != picture.width * picture.height * image::channels) {
    refuse("{} bytes do not make an image of {} by {} pixels", picture.pixels.size(), picture.width,
           picture.height);
  }
}

image read_image(const std::filesystem::path& path) {
  const io::input_file file(path);
  if (!file.size()) io::refuse_file(path, "an image must be a regular file, not a pipe or a device");
  if (*file.size() > io::limits::image_file_bytes) {
    io::refuse_file(path, "the file is over the limit of {} bytes for an image",
                    io::limits::image_file_bytes);
  }
  std::vector<std::uint8_t> bytes(*file.size());
  file.read_at(0, std::as_writable_bytes(std::span(bytes)));

  const std::string_view start(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  const io::image_format format = io::format_of(start);
  if (format == io::image_format::other) {
    io::refuse_file(path, "not a PNG or JPEG image: {}",
                    start.empty() ? "it is empty" : "it starts with " + io::quote(start.substr(0, 12)));
  }
  io::decoded_image decoded =
      format == io::image_format::png ? io::decode_png(path, bytes) : io::decode_jpeg(path, bytes);
  return io::upright(std::move(decoded.stored), decoded.exif);
}

}  // namespace ingot
