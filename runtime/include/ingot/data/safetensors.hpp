#pragma once

#include <ingot/data/element_type.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace ingot {

namespace io {
class input_file;
}

using string_map = std::map<std::string, std::string, std::less<>>;

struct stored_tensor {
  element_type type = element_type::f32;
  std::vector<std::size_t> shape;
  std::size_t size = 0;    // the product of the extents
  std::size_t offset = 0;  // of its first byte in the file
};

/// Checks a file's header when made, and reads tensors on demand, straight into the caller's memory.
class safetensors_reader {
 public:
  using tensor_map = std::map<std::string, stored_tensor, std::less<>>;

  explicit safetensors_reader(const std::filesystem::path& path);

  const string_map& metadata() const { return metadata_; }
  const tensor_map& tensors() const { return tensors_; }
  /// Throws if the file has no such tensor.
  const stored_tensor& tensor(std::string_view key) const;

  /// Converts from whichever type is stored. `values` must have the tensor's size.
  void read(std::string_view key, std::span<float> values) const;
  void read(std::string_view key, std::span<double> values) const;
  void read(std::string_view key, std::span<std::int64_t> values) const;

  template <class Number>
  std::vector<Number> values(std::string_view key) const {
    std::vector<Number> result(tensor(key).size);
    read(key, std::span(result));
    return result;
  }

 private:
  template <class Number>
  void read_as(std::string_view key, std::span<Number> values) const;

  std::shared_ptr<const io::input_file> file_;
  string_map metadata_;
  tensor_map tensors_;
};

/// A tensor to be written, as F32, F64 or I64. It refers to the caller's values, in row-major order.
struct tensor_view {
  std::string key;
  std::vector<std::size_t> shape;
  std::variant<std::span<const float>, std::span<const double>, std::span<const std::int64_t>> values;
};

/// Atomic. Equal arguments give equal bytes.
void write_safetensors(const std::filesystem::path& path, std::span<const tensor_view> tensors,
                       const string_map& metadata = {});

}  // namespace ingot
