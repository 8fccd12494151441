#include <ingot/data/array.hpp>

#include "data/array_header.hpp"
#include "data/elements.hpp"
#include "data/messages.hpp"

#include <fmt/ranges.h>

#include <utility>

namespace ingot {
namespace {

void check_fills(const std::vector<std::size_t>& shape, std::size_t size) {
  if (io::element_count(shape) != size) {
    io::refuse("{} values do not make an array of shape ({})", size, fmt::join(shape, ", "));
  }
}

}  // namespace

npy_writer::npy_writer(const std::filesystem::path& path, std::vector<std::size_t> row_shape)
    : file_(path), shape_(std::move(row_shape)) {
  shape_.insert(shape_.begin(), 0);
  file_.write(io::make_npy_header(shape_));
}

void npy_writer::write(std::span<const float> values) {
  file_.write(std::as_bytes(values));
  size_ += values.size();
}

void npy_writer::commit() {
  const std::size_t width = io::element_count(std::span(shape_).subspan(1)).value_or(0);
  shape_.front() = width == 0 ? 0 : size_ / width;
  check_fills(shape_, size_);
  file_.rewrite_start(io::make_npy_header(shape_));
  file_.commit();
}

void write_npy(const std::filesystem::path& path, std::span<const float> values,
               const std::vector<std::size_t>& shape) {
  check_fills(shape, values.size());
  output_file file(path);
  file.write(io::make_npy_header(shape));
  file.write(std::as_bytes(values));
  file.commit();
}

}  // namespace ingot
