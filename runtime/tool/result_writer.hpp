#pragma once

#include <filesystem>
#include <ingot/any_network.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "tool/command.hpp"

namespace ingot::tool {

using cell = std::variant<double, std::string>;

/// Writes predictions a row at a time. Nothing appears in a file until `commit`.
class result_writer {
 public:
  result_writer() = default;
  result_writer(const result_writer&) = delete;
  result_writer& operator=(const result_writer&) = delete;
  virtual ~result_writer() = default;

  /// `file` is the image's name, for rows that are images. A row with no result is all NaN.
  virtual void write(std::span<const double> values, const std::string& file,
                     std::span<const cell> added = {}) = 0;
  virtual void commit() = 0;
};

struct result_options {
  std::filesystem::path out{};  ///< empty for standard output
  std::string tap{};            ///< empty for the network's outputs
  bool are_images = false;
  /// The values are one for each target or class, and these columns follow them. An array takes no text.
  std::optional<std::vector<std::string>> added{};

  bool is_array() const;
};

/// `.npy` takes the bare values. CSV names them, adds a classifier's label, and for an image lists the five
/// likeliest classes.
std::unique_ptr<result_writer> open_results(const any_network& network, const result_options& options,
                                            const context& given);

}  // namespace ingot::tool
