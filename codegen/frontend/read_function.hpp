// Reads a C++ function of floats from Clang's AST.
#pragma once

#include <clang/Basic/SourceLocation.h>

#include <string>

#include "ir/scalar.hpp"

namespace clang {
class FunctionDecl;
}  // namespace clang

namespace ingot::frontend {

/// Thrown for what a user wrote, to become one diagnostic. It never unwinds through Clang's own code.
struct refusal {
  clang::SourceLocation where;
  std::string message;
};

/// The function's value in terms of `ir::argument`s. `use` takes the blame if the function has no body.
ir::scalar read_function(const clang::FunctionDecl& function, clang::SourceLocation use);

}  // namespace ingot::frontend
