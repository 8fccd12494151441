#pragma once

#include <string>
#include <string_view>

namespace ingot::io {

/// Unicode's form C, in which an accented letter has one spelling.
std::string composed(std::string_view text);

/// What is left to compare of a name: no capitals, full-width forms, spaces, underscores or comment signs.
std::string folded(std::string_view name);

bool is_utf8(std::string_view text);

}  // namespace ingot::io
