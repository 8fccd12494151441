#include "frontend/operators.hpp"

#include <clang/AST/Expr.h>

#include "frontend/math_library.hpp"
#include "frontend/refusal.hpp"

namespace ingot::frontend {

using ir::literal;
using ir::scalar;

scalar select_condition(scalar condition, scalar then, scalar otherwise) {
  if (then == otherwise) return then;
  if (ir::is_literal(then, 1)) return either(condition, otherwise);
  if (ir::is_literal(otherwise, 1)) return either(is_false(condition), then);
  return either(both(condition, then), both(is_false(condition), otherwise));
}

scalar choose(clang::QualType type, scalar condition, scalar then, scalar otherwise) {
  return (type.getNonReferenceType()->isBooleanType() ? select_condition : ir::select)(condition, then,
                                                                                       otherwise);
}

void refuse_wrapping(clang::QualType type, clang::SourceLocation where) {
  if (type->isUnsignedIntegerOrEnumerationType() || type->isAnyCharacterType() ||
      type->isSpecificBuiltinType(clang::BuiltinType::Short)) {
    refuse(where, "compute in '" + type.getAsString() + "'; use int or float");
  }
}

scalar convert(scalar value, clang::QualType from, clang::QualType to, clang::SourceLocation where) {
  if (to->isBooleanType()) return from->isBooleanType() ? value : is_false(is_equal(value, literal(0)));
  if (from->isBooleanType()) return ir::select(value, literal(1), literal(0));
  refuse_wrapping(to, where);
  return from->isRealFloatingType() && !to->isRealFloatingType() ? truncated(value) : value;
}

scalar operate(clang::BinaryOperatorKind kind, scalar a, scalar b, clang::QualType type,
               clang::SourceLocation where) {
  if (!type->isBooleanType()) refuse_wrapping(type, where);
  switch (kind) {
    case clang::BO_Add: return a + b;
    case clang::BO_Sub: return a - b;
    case clang::BO_Mul: return a * b;
    case clang::BO_Div: return type->isIntegerType() ? truncated(a / b) : a / b;
    case clang::BO_Rem: return modulo(a, b);
    case clang::BO_LT: return is_less(a, b);
    case clang::BO_GT: return is_less(b, a);
    case clang::BO_LE: return ir::apply(ir::scalar_op::less_equal, {a, b});
    case clang::BO_GE: return ir::apply(ir::scalar_op::less_equal, {b, a});
    case clang::BO_EQ: return is_equal(a, b);
    case clang::BO_NE: return is_false(is_equal(a, b));
    case clang::BO_LAnd: return both(a, b);
    case clang::BO_LOr: return either(a, b);
    default: refuse(where, "use the operator '" + clang::BinaryOperator::getOpcodeStr(kind).str() + "'");
  }
}

}  // namespace ingot::frontend
