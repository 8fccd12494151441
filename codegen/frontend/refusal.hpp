#pragma once

#include <clang/Basic/SourceLocation.h>

#include <string>

namespace ingot::frontend {

/// Thrown for what a user wrote, to become one diagnostic. It never unwinds through Clang's own code.
struct refusal {
  clang::SourceLocation where;
  std::string message;
};

/// Refuses a part of a scalar function.
[[noreturn]] inline void refuse(clang::SourceLocation where, const std::string& what) {
  throw refusal{where, "an activation or a loss cannot " + what};
}

}  // namespace ingot::frontend
