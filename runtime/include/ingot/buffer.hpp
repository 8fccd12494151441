#pragma once

#include <cstddef>
#include <span>
#include <utility>

namespace ingot {

/// Floats that start as zeros, aligned as kernels need. A big buffer asks for huge pages, and takes memory
/// only as it is touched.
class buffer {
 public:
  buffer() = default;
  explicit buffer(std::size_t size);
  explicit buffer(std::span<const float> values);
  /// Room for at least `bytes`.
  static buffer of_bytes(std::size_t bytes) { return buffer((bytes + sizeof(float) - 1) / sizeof(float)); }

  buffer(const buffer& other) : buffer(other.values()) {}
  buffer(buffer&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}
  buffer& operator=(buffer other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~buffer();

  float* data() noexcept { return data_; }
  const float* data() const noexcept { return data_; }
  std::size_t size() const noexcept { return size_; }
  std::span<float> values() noexcept { return {data_, size_}; }
  std::span<const float> values() const noexcept { return {data_, size_}; }

 private:
  float* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace ingot
