#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ir/scalar.hpp"

namespace ingot::frontend {

/// A constant of the user's program, or a part of one, free of Clang's types.
struct datum {
  std::int64_t integer = 0;
  double real = 0;
  std::string text{};          ///< a string, or the name of an enumerator or a function
  ir::scalar function{};       ///< null for a null handle
  std::vector<datum> items{};  ///< of an array or a list
  std::map<std::string_view, datum> members{};

  const datum& operator[](std::string_view member) const { return members.at(member); }
};

}  // namespace ingot::frontend
