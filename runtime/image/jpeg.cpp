#include "data/limits.hpp"
#include "data/messages.hpp"
#include "image/codecs.hpp"

// Each of these needs the one before; out of order, jerror.h silently numbers its messages otherwise.
#include <cstdio>

#include <jpeglib.h>

#include <jerror.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <string_view>
#include <utility>

namespace ingot::io {
namespace {

constexpr int exif_marker = JPEG_APP0 + 1;

class jpeg_decoder {
 public:
  explicit jpeg_decoder(const std::filesystem::path& path) : path_(path) {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = fail;
    errors_.emit_message = warn;
    progress_.progress_monitor = count_scans;
  }
  jpeg_decoder(const jpeg_decoder&) = delete;
  jpeg_decoder& operator=(const jpeg_decoder&) = delete;
  ~jpeg_decoder() { jpeg_destroy_decompress(&jpeg_); }

  decoded_image decode(byte_view bytes) {
    // libjpeg reports an error by jumping here, so no local with a destructor may be alive across its calls.
    if (setjmp(on_failure_) != 0) refuse();
    jpeg_create_decompress(&jpeg_);
    jpeg_.progress = &progress_;
    jpeg_mem_src(&jpeg_, bytes.data(), bytes.size());
    jpeg_save_markers(&jpeg_, exif_marker, 0xFFFF);
    jpeg_read_header(&jpeg_, TRUE);
    keep_exif();
    // Even a blank image takes a bit for each block of 64 pixels.
    result_.stored =
        allocate_image(path_, jpeg_.image_width, jpeg_.image_height, bytes.size() * 8 * DCTSIZE2);
    read_pixels(result_.stored);
    return std::move(result_);
  }

 private:
  void keep_exif() {
    constexpr std::string_view prefix("Exif\0\0", 6);
    for (jpeg_saved_marker_ptr marker = jpeg_.marker_list; marker != nullptr; marker = marker->next) {
      if (std::string_view(reinterpret_cast<const char*>(marker->data), marker->data_length)
              .starts_with(prefix)) {
        result_.exif.assign(marker->data + prefix.size(), marker->data + marker->data_length);
        return;
      }
    }
  }

  void read_pixels(image& picture) {
    const bool has_inks = jpeg_.out_color_space == JCS_CMYK;
    if (!has_inks) jpeg_.out_color_space = JCS_RGB;
    jpeg_start_decompress(&jpeg_);
    inks_.resize(has_inks ? picture.width * 4 : 0);
    for (std::size_t y = 0; y < picture.height; ++y) {
      std::uint8_t* row = &picture.pixels[y * picture.width * image::channels];
      JSAMPROW destination = has_inks ? inks_.data() : row;
      jpeg_read_scanlines(&jpeg_, &destination, 1);
      // Editors store CMYK inverted, so each ink times black is a light.
      for (std::size_t pixel = 0; pixel < inks_.size(); pixel += 4) {
        for (std::size_t c = 0; c < image::channels; ++c)
          *row++ = (inks_[pixel + c] * inks_[pixel + 3] + 127) / 255;
      }
    }
  }

  [[noreturn]] void refuse() {
    if (jpeg_.input_scan_number > limits::jpeg_scans)
      refuse_file(path_, "the image is over the limit of {} scans", limits::jpeg_scans);
    std::array<char, JMSG_LENGTH_MAX> message{};
    errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg_), message.data());
    refuse_file(path_, "cannot read the JPEG image: {}",
                errors_.msg_code == JWRN_JPEG_EOF ? "the file is truncated" : message.data());
  }

  static jpeg_decoder& self(j_common_ptr jpeg) { return *static_cast<jpeg_decoder*>(jpeg->client_data); }
  static void fail(j_common_ptr jpeg) { std::longjmp(self(jpeg).on_failure_, 1); }

  /// After these libjpeg would invent pixels. Its other warnings are quirks of cameras.
  static void warn(j_common_ptr jpeg, int /*level*/) {
    constexpr std::array losses{JWRN_JPEG_EOF, JWRN_HIT_MARKER, JWRN_HUFF_BAD_CODE, JWRN_MUST_RESYNC};
    if (std::ranges::count(losses, jpeg->err->msg_code) > 0) fail(jpeg);
  }

  /// Each scan is a pass over the whole image, and can take only a few bytes.
  static void count_scans(j_common_ptr jpeg) {
    if (self(jpeg).jpeg_.input_scan_number > limits::jpeg_scans) fail(jpeg);
  }

  const std::filesystem::path& path_;
  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{};
  std::jmp_buf on_failure_{};
  std::vector<std::uint8_t> inks_;
  decoded_image result_;
};

}  // namespace

decoded_image decode_jpeg(const std::filesystem::path& path, byte_view bytes) {
  return jpeg_decoder(path).decode(bytes);
}

}  // namespace ingot::io
