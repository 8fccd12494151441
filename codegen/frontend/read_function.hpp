// Reads a C++ function of floats from Clang's AST.
#pragma once

#include <clang/Basic/SourceLocation.h>

#include "ir/scalar.hpp"

namespace clang {
class FunctionDecl;  // NOLINT(readability-identifier-naming)
}  // namespace clang

namespace ingot::frontend {

/// The function's value in terms of `ir::argument`s, or a thrown `refusal`. `use` takes the blame if the
/// function has no body.
ir::scalar read_function(const clang::FunctionDecl& function, clang::SourceLocation use);

}  // namespace ingot::frontend
