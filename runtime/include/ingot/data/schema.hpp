#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ingot {

struct column {
  std::string name;  // its number, from 1, if the file had no header
  /// Sorted; none for a column of numbers. A feature is one-hot over them, a target an index into them.
  std::vector<std::string> categories{};

  /// The inputs that it fills as a feature.
  std::size_t width() const { return categories.empty() ? 1 : categories.size(); }
  bool operator==(const column&) const = default;
};

/// What the floats of a data set mean. It is stored with the weights, so that new files are read the same
/// way. Arrays have an empty one.
struct schema {
  std::vector<column> features{}, targets{}, black_box{};

  /// The names of the classes, by index; none unless the target is one column of labels.
  std::span<const std::string> class_labels() const;
  bool operator==(const schema&) const = default;
};

/// JSON, for the weights' metadata.
std::string to_json(const schema& columns);
schema schema_from_json(std::string_view text);

/// Throws, listing each feature with its width, unless they add up to `input_width`.
void check_input_width(const schema& columns, std::size_t input_width);

}  // namespace ingot
