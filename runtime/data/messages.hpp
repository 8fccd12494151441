#pragma once

#include <ingot/error.hpp>

#include <fmt/format.h>

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace ingot::io {

template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
  throw error(fmt::format(cause, std::forward<Arguments>(arguments)...));
}

/// Throws "FILE: cause".
template <class... Arguments>
[[noreturn]] void refuse_file(const std::filesystem::path& file, fmt::format_string<Arguments...> cause,
                              Arguments&&... arguments) {
  refuse("{}: {}", file.string(), fmt::format(cause, std::forward<Arguments>(arguments)...));
}

/// Text from a file, for a message: in quotes, shortened, with control characters escaped.
std::string quote(std::string_view text);

/// The first few, separated by commas, and how many more there are.
std::string list(std::span<const std::string> items, std::size_t most = 40);
std::string quoted_list(std::span<const std::string> items, std::size_t most = 40);

/// "1 row", "2 rows".
std::string count_of(std::size_t count, std::string_view noun);

}  // namespace ingot::io
