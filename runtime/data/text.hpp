#pragma once

#include <string>
#include <string_view>

namespace ingot::io {

/// What is left to compare of a name: no ASCII capitals, spaces, underscores or comment signs.
std::string folded(std::string_view name);

bool is_utf8(std::string_view text);

}  // namespace ingot::io
