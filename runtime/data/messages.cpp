#include "data/messages.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

namespace ingot::io {

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 60;
  if (text.size() <= longest) return fmt::format("{:?}", text);
  return fmt::format("{:?}...", text.substr(0, longest));
}

std::string list(std::span<const std::string> items, std::size_t most) {
  std::string text = fmt::to_string(fmt::join(items.first(std::min(items.size(), most)), ", "));
  if (items.size() > most) text += fmt::format(" and {} more", items.size() - most);
  return text;
}

std::string quoted_list(std::span<const std::string> items, std::size_t most) {
  std::vector<std::string> quoted(items.size());
  for (std::size_t i = 0; i < std::min(items.size(), most); ++i) quoted[i] = quote(items[i]);
  return list(quoted, most);
}

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace ingot::io
