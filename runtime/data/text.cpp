#include "data/text.hpp"

#include <algorithm>
#include <filesystem>

namespace ingot::io {

std::string folded(std::string_view name) {
  std::string result;
  for (const char c : name) {
    if (std::string_view(" \t\r\n_#").find(c) != std::string_view::npos) continue;
    result += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return result;
}

bool is_utf8(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; })) return true;
  try {
    // The one checked conversion from UTF-8 that the standard library has not deprecated.
    return !std::filesystem::path(std::u8string(text.begin(), text.end())).u16string().empty();
  } catch (const std::filesystem::filesystem_error&) {
    return false;
  }
}

}  // namespace ingot::io
