#include <ingot/data/array.hpp>

#include "data/array_header.hpp"
#include "data/byte_stream.hpp"
#include "data/elements.hpp"
#include "data/finite.hpp"
#include "data/limits.hpp"
#include "data/messages.hpp"
#include "data/narrowing.hpp"
#include "data/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace ingot {

class array_reader::state {
 public:
  explicit state(const std::filesystem::path& path) : stream_(path), header_(io::read_array_header(stream_)) {
    const std::vector<std::size_t>& shape = header_.shape;
    if (shape.size() > io::limits::rank)
      io::refuse_file(path, "the array has more than {} axes", io::limits::rank);
    check_promised_size();
    if (!shape.empty()) {
      rows = shape.front();
      row_shape.assign(shape.begin() + 1, shape.end());
    }
    width_ = *io::element_count(row_shape);
    if (width_ == 0 || width_ > io::limits::values_in_row) {
      io::refuse_file(path, "a row has {} values; it must have 1 to {}", width_, io::limits::values_in_row);
    }
    if (width_ == 1) header_.fortran_order = false;
    if (header_.fortran_order && !stream_.is_plain_file()) {
      io::refuse_file(path, "an array in Fortran order cannot be read gzipped or from a pipe");
    }
  }

  samples read(std::size_t max_rows) {
    const std::size_t count = std::min(max_rows, rows - next_row_), end = next_row_ + count;
    io::check_fits_in_memory(stream_.path(), count, width_);
    samples result{.shape = row_shape};
    if (stream_.is_plain_file()) result.values.reserve(count * width_);
    // In Fortran order a block costs one read for each column, which should fetch more than a few bytes.
    const std::size_t block =
        std::max<std::size_t>(io::rows_in_block(width_), header_.fortran_order ? 256 : 1);
    while (next_row_ < end) append_rows(result, std::min(block, end - next_row_));
    return result;
  }

  std::size_t rows = 1;
  std::vector<std::size_t> row_shape;

 private:
  void check_promised_size() const {
    const auto count = io::element_count(header_.shape);
    const auto file_size = stream_.file().size();
    const std::size_t promised = header_.bytes + count.value_or(0) * io::size_of(header_.type);

    const bool plain = stream_.is_plain_file();
    if (!count || (file_size && promised > *file_size * (plain ? 1 : io::limits::deflate_ratio))) {
      io::refuse_file(stream_.path(), "the file is truncated: it is too short for an array of shape ({})",
                      fmt::join(header_.shape, ", "));
    }
    if (plain && promised < *file_size) refuse_excess();
  }

  [[noreturn]] void refuse_excess() const {
    io::refuse_file(stream_.path(), "the file holds more than its array of shape ({})",
                    fmt::join(header_.shape, ", "));
  }

  void append_rows(samples& to, std::size_t count) {
    const std::size_t size = count * width_;
    bytes_.resize(size * io::size_of(header_.type));
    header_.fortran_order ? gather_rows(count) : read_rows(count);
    if (header_.big_endian) io::swap_byte_order(header_.type, bytes_);
    if (io::fits_float(header_.type)) {
      to.values.resize(to.values.size() + size);
      io::decode(header_.type, bytes_, std::span(to.values).last(size));
    } else {
      wide_values_.resize(size);
      io::decode(header_.type, bytes_, std::span(wide_values_));
      io::append_narrowed(to, wide_values_);
    }
    check_not_infinite(std::span(to.values).last(size));
    next_row_ += count;
  }

  void check_not_infinite(std::span<const float> block) const {
    if (all_finite(block)) return;
    const std::size_t place =
        std::ranges::find_if(block, [](float value) { return std::isinf(value); }) - block.begin();
    if (place == block.size()) return;  // NaN is a missing value
    io::refuse_file(stream_.path(), "row {} holds a value that is infinite or too large for a float",
                    next_row_ + place / width_ + 1);
  }

  void read_rows(std::size_t count) {
    stream_.read_exactly(bytes_);
    // Reading past the end also has zlib verify its checksum.
    std::byte extra{};
    if (next_row_ + count == rows && stream_.read({&extra, 1}) > 0) refuse_excess();
  }

  /// In Fortran order the first axis moves fastest, so each position in a row has a run of its own.
  void gather_rows(std::size_t count) {
    const std::size_t element = io::size_of(header_.type);
    std::vector<std::byte> run(count * element);
    for (std::size_t stored = 0; stored < width_; ++stored) {
      std::size_t position = 0, rest = stored;
      for (const std::size_t extent : row_shape) {
        position = position * extent + rest % extent;
        rest /= extent;
      }
      stream_.file().read_at(header_.bytes + (stored * rows + next_row_) * element, run);
      for (std::size_t row = 0; row < count; ++row) {
        std::memcpy(&bytes_[(row * width_ + position) * element], &run[row * element], element);
      }
    }
  }

  io::byte_stream stream_;
  io::array_header header_;
  std::size_t width_ = 1, next_row_ = 0;
  std::vector<std::byte> bytes_;
  std::vector<double> wide_values_;
};

array_reader::array_reader(const std::filesystem::path& path) : state_(std::make_unique<state>(path)) {}
array_reader::array_reader(array_reader&&) noexcept = default;
array_reader& array_reader::operator=(array_reader&&) noexcept = default;
array_reader::~array_reader() = default;

std::size_t array_reader::rows() const { return state_->rows; }
const std::vector<std::size_t>& array_reader::row_shape() const { return state_->row_shape; }
samples array_reader::read(std::size_t max_rows) { return state_->read(max_rows); }

bool is_array_file(const std::filesystem::path& path) {
  if (const std::string ending = io::extension_of(path); ending == ".npy" || ending == ".npz") return true;
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;
  std::string magic(io::array_magic_bytes, '\0');
  magic.resize(io::byte_stream(path).read(std::as_writable_bytes(std::span(magic))));
  return io::is_array_magic(magic);
}

samples read_array(const std::filesystem::path& path) {
  array_reader reader(path);
  return reader.read(reader.rows());
}

dataset read_arrays(const std::filesystem::path& inputs, const std::filesystem::path& targets) {
  dataset data{.inputs = read_array(inputs), .targets = targets.empty() ? samples{} : read_array(targets)};
  const std::size_t rows = data.rows();
  if (!targets.empty() && data.targets.rows() != rows) {
    io::refuse("{} has {}, but {} has {}", inputs.string(), io::count_of(rows, "row"), targets.string(),
               data.targets.rows());
  }

  if (rows > 0 && all_finite(data.inputs.values) && all_finite(data.targets.values)) return data;

  std::vector<bool> missing(rows);
  for (const samples* array : {&data.inputs, &data.targets}) {
    for (std::size_t i = 0; i < array->values.size(); ++i) {
      if (std::isnan(array->values[i])) missing[i / array->width()] = true;
    }
  }
  std::vector<std::size_t> complete;
  for (std::size_t row = 0; row < rows; ++row) {
    if (!missing[row]) complete.push_back(row);
  }
  if (complete.empty()) io::refuse_file(inputs, "there are no rows{}", rows > 0 ? " without NaN" : "");
  data = select_rows(data, complete);
  data.notes.push_back(
      fmt::format("left out {} of {} rows for missing values (NaN)", rows - complete.size(), rows));
  return data;
}

}  // namespace ingot
