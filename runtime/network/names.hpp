// How files and the command line spell the values of enumerations. Each list is in its enumeration's order.
#pragma once

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "data/messages.hpp"

namespace ingot::internal {

inline constexpr std::array<std::string_view, 3> scale_names{"none", "standard", "minmax"};
inline constexpr std::array<std::string_view, 4> rule_names{"sgd", "adagrad", "adam", "adamw"};
inline constexpr std::array<std::string_view, 4> schedule_names{"constant", "cosine", "step", "plateau"};

template <class Enumeration>
std::string_view name_of(Enumeration value, std::span<const std::string_view> names) {
  return names[static_cast<std::size_t>(value)];
}

template <class Enumeration>
Enumeration value_named(std::string_view name, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) io::refuse("{} is none of: {}", io::quote(name), fmt::join(names, ", "));
  return static_cast<Enumeration>(found - names.begin());
}

}  // namespace ingot::internal
