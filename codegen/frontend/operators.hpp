// C++'s operators and conversions, in the IR's operations. A bool is a condition of the IR; an int is a float
// that holds a whole number.
#pragma once

#include <clang/AST/OperationKinds.h>
#include <clang/AST/Type.h>

#include "ir/scalar.hpp"

namespace ingot::frontend {

/// `select` for conditions, which the IR's does not take.
ir::scalar select_condition(ir::scalar condition, ir::scalar then, ir::scalar otherwise);

/// `condition ? then : otherwise`, for values of the given type.
ir::scalar choose(clang::QualType type, ir::scalar condition, ir::scalar then, ir::scalar otherwise);

/// Floats cannot follow an integer that wraps round.
void refuse_wrapping(clang::QualType type, clang::SourceLocation where);

ir::scalar convert(ir::scalar value, clang::QualType from, clang::QualType to, clang::SourceLocation where);

/// `a` and `b` joined by the operator `kind`, whose result has the given type.
ir::scalar operate(clang::BinaryOperatorKind kind, ir::scalar a, ir::scalar b, clang::QualType type,
                   clang::SourceLocation where);

}  // namespace ingot::frontend
