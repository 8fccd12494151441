#include <ingot/data/output_file.hpp>
#include "data/limits.hpp"
#include "data/messages.hpp"
#include "image/codecs.hpp"

#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <new>
#include <string>
#include <utility>

namespace ingot {
namespace {

/// libpng's simplified reader would apply gamma, which PyTorch's loaders do not.
class png_decoder {
 public:
  explicit png_decoder(io::byte_view bytes)
      : unread_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, const char*) {})),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, this, supply);
  }
  png_decoder(const png_decoder&) = delete;
  png_decoder& operator=(const png_decoder&) = delete;
  ~png_decoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  io::decoded_image decode(const std::filesystem::path& path) {
    // libpng reports an error by jumping here, so no local with a destructor may be alive across its calls.
    if (setjmp(png_jmpbuf(png_)) != 0) io::refuse_file(path, "cannot read the PNG image: {}", failure_);
    const std::size_t file_bytes = unread_.size();
    png_read_info(png_, info_);
    const std::size_t pixel_bits = png_get_bit_depth(png_, info_) * png_get_channels(png_, info_);
    result_.stored =
        io::allocate_image(path, png_get_image_width(png_, info_), png_get_image_height(png_, info_),
                           file_bytes * io::limits::deflate_ratio * 8 / pixel_bits);
    read_pixels(result_.stored);
    png_read_end(png_, info_);

    png_uint_32 size = 0;
    png_bytep exif = nullptr;
    if (png_get_eXIf_1(png_, info_, &size, &exif) != 0) result_.exif.assign(exif, exif + size);
    return std::move(result_);
  }

 private:
  void read_pixels(image& picture) {
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_strip_alpha(png_);
    png_set_gray_to_rgb(png_);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    const std::size_t row_bytes = picture.width * image::channels;
    for (int pass = 0; pass < passes; ++pass) {
      for (std::size_t y = 0; y < picture.height; ++y)
        png_read_row(png_, &picture.pixels[y * row_bytes], nullptr);
    }
  }

  static void supply(png_structp png, png_bytep to, std::size_t count) {
    io::byte_view& unread = static_cast<png_decoder*>(png_get_io_ptr(png))->unread_;
    if (count > unread.size()) png_error(png, "the file is truncated");
    std::copy_n(unread.begin(), count, to);
    unread = unread.subspan(count);
  }

  static void fail(png_structp png, const char* message) {
    static_cast<png_decoder*>(png_get_error_ptr(png))->failure_ = message;
    png_longjmp(png, 1);
  }

  io::byte_view unread_;
  std::string failure_;
  io::decoded_image result_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

io::decoded_image io::decode_png(const std::filesystem::path& path, byte_view bytes) {
  return png_decoder(bytes).decode(path);
}

void write_png(const std::filesystem::path& path, const image& picture) {
  io::check_image(picture);
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = static_cast<png_uint_32>(picture.width);
  png.height = static_cast<png_uint_32>(picture.height);
  png.format = PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::vector<std::byte> bytes(size);
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, picture.pixels.data(), 0, nullptr) == 0) {
    io::refuse("cannot write {}: {}", path.string(), std::string(png.message));
  }
  output_file file(path);
  file.write(std::span(bytes).first(size));
  file.commit();
}

}  // namespace ingot
