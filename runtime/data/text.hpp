#pragma once

#include <charconv>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace ingot::io {

/// Unicode's form C, in which an accented letter has one spelling.
std::string composed(std::string_view text);

/// What is left to compare of a name: no capitals, full-width forms, spaces, underscores or comment signs.
std::string folded(std::string_view name);

bool is_utf8(std::string_view text);

/// Such as ".png", whatever its letter case in `file`.
inline std::string extension_of(const std::filesystem::path& file) {
  return folded(file.extension().string());
}

/// Nothing unless all of `text` is a number as C writes it. Tables have their own, wider rules.
template <class Number>
std::optional<Number> as_number(std::string_view text) {
  Number number{};
  const auto [end, failure] = std::from_chars(text.begin(), text.end(), number);
  return failure == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

}  // namespace ingot::io
