#include "data/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <optional>

namespace ingot::io {
namespace {

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

/// Nothing if `text` is not UTF-8. ASCII comes back as it is.
std::optional<std::string> normalised(std::string_view text, utf8proc_option_t form) {
  if (is_ascii(text)) return std::string(text);
  utf8proc_uint8_t* result = nullptr;
  const auto size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &result, form);
  const std::unique_ptr<void, void (*)(void*)> owner(result, std::free);
  if (size < 0) return std::nullopt;
  return std::string(result, result + size);
}

}  // namespace

std::string composed(std::string_view text) {
  return normalised(text, UTF8PROC_COMPOSE).value_or(std::string(text));
}

std::string folded(std::string_view name) {
  constexpr auto form = static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
                                                       UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
  std::string result;
  for (const char c : normalised(name, form).value_or(std::string(name))) {
    if (std::string_view(" \t\r\n_#").find(c) != std::string_view::npos) continue;
    result += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return result;
}

bool is_utf8(std::string_view text) { return normalised(text, UTF8PROC_STABLE).has_value(); }

}  // namespace ingot::io
