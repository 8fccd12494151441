// Runs a function on symbols. Both sides of a branch are run, and what they leave is joined by `select`.
#include "frontend/read_function.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ASTLambda.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>

#include <map>
#include <set>
#include <utility>
#include <vector>

#include "frontend/math_library.hpp"
#include "frontend/operators.hpp"
#include "frontend/refusal.hpp"

namespace ingot::frontend {
namespace {

using ir::literal;
using ir::scalar;
using llvm::dyn_cast;
using llvm::isa;

std::string quoted(const clang::NamedDecl& declaration) { return "'" + declaration.getNameAsString() + "'"; }

bool is_number(clang::QualType type) {
  return type->isRealFloatingType() || type->isIntegralOrEnumerationType();
}

/// A lambda's conversion to a pointer gives a stub without statements, in place of its call operator.
const clang::FunctionDecl* behind_stub(const clang::FunctionDecl& function) {
  const auto* method = dyn_cast<clang::CXXMethodDecl>(&function);
  if (method == nullptr || !method->isLambdaStaticInvoker()) return &function;
  clang::CXXMethodDecl& call = *method->getParent()->getLambdaCallOperator();
  const auto* arguments = method->getTemplateSpecializationArgs();
  if (arguments == nullptr) return &call;
  void* position = nullptr;
  return call.getDescribedFunctionTemplate()->findSpecialization(arguments->asArray(), position);
}

bool is_library(const clang::FunctionDecl& function) {
  return function.isInStdNamespace() || function.getBuiltinID() != 0;
}

/// A `throw` or an `assert` is an expression to Clang, but a statement to a user.
bool is_readable(const clang::Expr* expression) {
  if (expression == nullptr) return false;
  const clang::Expr* bare = expression->IgnoreParenCasts();
  return !bare->getType()->isVoidType() || isa<clang::CallExpr>(bare);
}

/// Whether statements have returned, and what.
struct outcome {
  scalar returned = literal(0);
  scalar result{};  ///< null if they never do

  [[nodiscard]] bool always_returns() const { return ir::is_literal(returned, 1); }
};

/// One call of a function.
class frame {
 public:
  static scalar call(const clang::FunctionDecl& callee, const std::vector<scalar>& arguments,
                     clang::SourceLocation where, const frame* caller) {
    if (is_library(callee)) {
      if (const auto result = call_library(callee.getNameAsString(), arguments)) return *result;
      refuse(where, "call " + quoted(callee));
    }
    const clang::FunctionDecl* definition = behind_stub(callee)->getDefinition();
    if (definition == nullptr || definition->getBody() == nullptr) {
      refuse(where, "call " + quoted(callee) + ", whose body is not in the header or its includes");
    }
    for (const frame* outer = caller; outer != nullptr; outer = outer->caller_) {
      if (&outer->function_ == definition) refuse(where, "be recursive");
    }

    frame inner(*definition, caller);
    if (caller != nullptr && clang::isLambdaCallOperator(definition)) inner.variables_ = caller->variables_;
    for (const auto [parameter, argument] : llvm::zip(definition->parameters(), arguments)) {
      inner.variables_[parameter] = argument;
    }
    const outcome end = inner.run(definition->getBody());
    if (!end.always_returns()) refuse(definition->getEndLoc(), "end without returning a value");
    return end.result;
  }

 private:
  frame(const clang::FunctionDecl& function, const frame* caller) : function_(function), caller_(caller) {}

  // ---- Statements ----

  outcome run(const clang::Stmt* statement) {
    if (statement == nullptr || isa<clang::NullStmt>(statement)) return {};
    if (const auto* block = dyn_cast<clang::CompoundStmt>(statement)) return run_block(*block);
    if (const auto* branch = dyn_cast<clang::IfStmt>(statement)) return run_branch(*branch);
    if (const auto* marked = dyn_cast<clang::AttributedStmt>(statement)) return run(marked->getSubStmt());
    if (const auto* exit = dyn_cast<clang::ReturnStmt>(statement); exit != nullptr && exit->getRetValue()) {
      return {literal(1), read(*exit->getRetValue())};
    }
    if (const auto* declarations = dyn_cast<clang::DeclStmt>(statement)) {
      for (const clang::Decl* declaration : declarations->decls()) {
        if (const auto* variable = dyn_cast<clang::VarDecl>(declaration)) declare(*variable);
      }
    } else if (const auto* expression = dyn_cast<clang::Expr>(statement); is_readable(expression)) {
      run_expression(*expression->IgnoreParenCasts());
    } else if (isa<clang::ForStmt, clang::CXXForRangeStmt, clang::WhileStmt, clang::DoStmt>(statement)) {
      refuse(statement->getBeginLoc(), "contain a loop");
    } else {
      refuse(statement->getBeginLoc(), "contain this statement, only 'if', 'return', locals and assignments");
    }
    return {};
  }

  outcome run_block(const clang::CompoundStmt& block) {
    outcome so_far;
    for (const clang::Stmt* statement : block.body()) {
      const outcome next = run(statement);
      so_far = {either(so_far.returned, next.returned), join(so_far.returned, so_far, next)};
      if (so_far.always_returns()) break;
    }
    return so_far;
  }

  outcome run_branch(const clang::IfStmt& branch) {
    if (branch.isConsteval()) refuse(branch.getBeginLoc(), "contain 'if consteval'");
    run(branch.getInit());
    run(branch.getConditionVariableDeclStmt());
    const scalar condition = read(*branch.getCond());
    if (ir::is_literal(condition, 1)) return run(branch.getThen());
    if (ir::is_literal(condition, 0)) return run(branch.getElse());

    auto after_then = variables_;
    const outcome then = run(branch.getThen());
    std::swap(after_then, variables_);
    const outcome otherwise = run(branch.getElse());

    if (otherwise.always_returns()) {
      variables_ = after_then;
    } else if (!then.always_returns()) {
      for (auto& [variable, value] : variables_) {
        const scalar other = after_then[variable];
        value = value && other ? choose(variable->getType(), condition, other, value) : scalar{};
      }
    }
    return {select_condition(condition, then.returned, otherwise.returned), join(condition, then, otherwise)};
  }

  [[nodiscard]] scalar join(scalar condition, const outcome& then, const outcome& otherwise) const {
    if (!then.result || !otherwise.result) return then.result ? then.result : otherwise.result;
    return choose(function_.getReturnType(), condition, then.result, otherwise.result);
  }

  void declare(const clang::VarDecl& variable) {
    const clang::QualType type = variable.getType();
    if (const auto* closure = type->getAsCXXRecordDecl(); closure != nullptr && closure->isLambda()) {
      for (const clang::LambdaCapture& capture : closure->captures()) {
        if (!capture.capturesVariable()) continue;
        const auto* held = dyn_cast<clang::VarDecl>(capture.getCapturedVar());
        if (held != nullptr && held->isInitCapture()) declare(*held);
        captured_.insert(capture.getCapturedVar());
      }
    } else if (variable.hasLocalStorage() && is_number(type)) {
      variables_[&variable] = variable.hasInit() ? read(*variable.getInit()) : scalar{};
    } else if (variable.isStaticLocal()) {
      if (!type.isConstQualified()) refuse(variable.getLocation(), "keep state in " + quoted(variable));
    } else if (!type.isConstQualified() || !variable.hasInit() || variable.evaluateValue() == nullptr) {
      refuse(variable.getLocation(), "have a variable of type '" + type.getAsString() + "'");
    }
  }

  void run_expression(const clang::Expr& expression) {
    const clang::SourceLocation where = expression.getExprLoc();
    const auto* binary = dyn_cast<clang::BinaryOperator>(&expression);
    const auto* unary = dyn_cast<clang::UnaryOperator>(&expression);
    if (const auto* update = dyn_cast<clang::CompoundAssignOperator>(&expression)) {
      const clang::QualType wide = update->getComputationResultType();
      const scalar before = convert(read(*update->getLHS()), update->getType(), wide, where);
      const auto kind = clang::BinaryOperator::getOpForCompoundAssignment(update->getOpcode());
      const scalar after = operate(kind, before, read(*update->getRHS()), wide, where);
      assign(*update->getLHS(), convert(after, wide, update->getType(), where));
    } else if (binary != nullptr && binary->isAssignmentOp()) {
      assign(*binary->getLHS(), read(*binary->getRHS()));
    } else if (unary != nullptr && unary->isIncrementDecrementOp()) {
      const auto kind = unary->isIncrementOp() ? clang::BO_Add : clang::BO_Sub;
      assign(*unary->getSubExpr(),
             operate(kind, read(*unary->getSubExpr()), literal(1), unary->getType(), where));
    } else {
      read(expression);
    }
  }

  /// Captured variables never change, so it makes no difference how or when they were captured.
  void assign(const clang::Expr& target, scalar value) {
    const auto* reference = dyn_cast<clang::DeclRefExpr>(target.IgnoreParens());
    const clang::ValueDecl* variable = reference != nullptr ? reference->getDecl() : nullptr;
    if (variable == nullptr || !variables_.contains(variable) || variable->getType()->isReferenceType()) {
      refuse(target.getExprLoc(), "assign to anything but its own local variables");
    }
    if (captured_.contains(variable) || reference->refersToEnclosingVariableOrCapture()) {
      refuse(target.getExprLoc(), "assign to " + quoted(*variable) + ", which a lambda captures");
    }
    variables_[variable] = value;
  }

  // ---- Expressions ----

  scalar read(const clang::Expr& whole) {
    const clang::Expr& expression = *whole.IgnoreParens();
    const clang::SourceLocation where = expression.getExprLoc();
    if (clang::Expr::EvalResult constant;
        expression.EvaluateAsRValue(constant, function_.getASTContext()) && !constant.HasSideEffects) {
      if (constant.Val.isInt())
        return literal(constant.Val.getInt().roundToDouble(constant.Val.getInt().isSigned()));
      if (constant.Val.isFloat()) return literal(to_double(constant.Val.getFloat()));
    }

    if (const auto* call = dyn_cast<clang::CallExpr>(&expression)) return read_call(*call);
    if (!is_number(expression.getType())) {
      refuse(where, "use a value of type '" + expression.getType().getAsString() + "'");
    }
    if (const auto* name = dyn_cast<clang::DeclRefExpr>(&expression)) return read_variable(*name);
    if (const clang::Expr* inner = wrapped_by(expression)) return read(*inner);
    if (const auto* cast = dyn_cast<clang::CastExpr>(&expression)) return read_cast(*cast);
    if (const auto* choice = dyn_cast<clang::ConditionalOperator>(&expression)) {
      const scalar condition = read(*choice->getCond());
      const scalar then = read(*choice->getTrueExpr());
      return choose(choice->getType(), condition, then, read(*choice->getFalseExpr()));
    }
    if (const auto* binary = dyn_cast<clang::BinaryOperator>(&expression)) {
      if (binary->isAssignmentOp()) refuse(where, "assign inside an expression");
      const scalar left = read(*binary->getLHS());
      return operate(binary->getOpcode(), left, read(*binary->getRHS()), binary->getType(), where);
    }
    if (const auto* unary = dyn_cast<clang::UnaryOperator>(&expression)) {
      const scalar operand = read(*unary->getSubExpr());
      if (unary->getOpcode() == clang::UO_LNot) return is_false(operand);
      refuse_wrapping(unary->getType(), where);
      if (unary->getOpcode() == clang::UO_Minus) return -operand;
      if (unary->getOpcode() == clang::UO_Plus) return operand;
    }
    refuse(where, "contain this expression, only arithmetic, comparisons, '?:' and calls");
  }

  static double to_double(llvm::APFloat number) {
    bool rounded = false;
    number.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &rounded);
    return number.convertToDouble();
  }

  /// The operand of a node that only passes a value on.
  static const clang::Expr* wrapped_by(const clang::Expr& node) {
    if (const auto* full = dyn_cast<clang::FullExpr>(&node)) return full->getSubExpr();
    if (const auto* held = dyn_cast<clang::MaterializeTemporaryExpr>(&node)) return held->getSubExpr();
    if (const auto* omitted = dyn_cast<clang::CXXDefaultArgExpr>(&node)) return omitted->getExpr();
    const auto* braces = dyn_cast<clang::InitListExpr>(&node);
    return braces != nullptr && braces->getNumInits() == 1 ? braces->getInit(0) : nullptr;
  }

  scalar read_variable(const clang::DeclRefExpr& name) {
    if (const auto local = variables_.find(name.getDecl()); local != variables_.end()) {
      if (local->second) return local->second;
      refuse(name.getLocation(), "read " + quoted(*name.getDecl()) + " where it may have no value");
    }
    // Clang does not fold a constant such as `const float root = std::sqrt(2.F)`.
    const auto* variable = dyn_cast<clang::VarDecl>(name.getDecl());
    if (variable == nullptr || !variable->hasGlobalStorage() || !variable->getType().isConstQualified() ||
        variable->getAnyInitializer() == nullptr) {
      refuse(name.getLocation(), "read " + quoted(*name.getDecl()) + ", which is not a constant");
    }
    return frame(function_, caller_).read(*variable->getAnyInitializer());
  }

  scalar read_cast(const clang::CastExpr& cast) {
    const clang::Expr& operand = *cast.getSubExpr();
    switch (cast.getCastKind()) {
      case clang::CK_NoOp:
      case clang::CK_LValueToRValue: return read(operand);
      case clang::CK_FloatingCast:
      case clang::CK_FloatingToBoolean:
      case clang::CK_FloatingToIntegral:
      case clang::CK_IntegralCast:
      case clang::CK_IntegralToBoolean:
      case clang::CK_IntegralToFloating:
        return convert(read(operand), operand.getType(), cast.getType(), cast.getExprLoc());
      default: refuse(cast.getExprLoc(), "contain this cast");
    }
  }

  scalar read_call(const clang::CallExpr& call) {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    if (callee == nullptr) refuse(call.getExprLoc(), "call through a pointer");
    const auto* method = dyn_cast<clang::CXXMethodDecl>(callee);
    const bool has_object = method != nullptr && isa<clang::CXXOperatorCallExpr>(call);
    if (!is_number(call.getType()) || (method != nullptr && method->isInstance() &&
                                       !method->getParent()->isLambda() && !method->getParent()->isEmpty())) {
      refuse(call.getExprLoc(), "call " + quoted(*callee));
    }

    std::vector<scalar> arguments;
    for (const clang::Expr* argument : llvm::drop_begin(call.arguments(), has_object ? 1 : 0)) {
      if (const auto* list = dyn_cast<clang::CXXStdInitializerListExpr>(argument->IgnoreImplicit());
          list != nullptr && is_library(*callee)) {
        const auto& braces = *llvm::cast<clang::InitListExpr>(list->getSubExpr()->IgnoreImplicit());
        for (const clang::Expr* item : braces.inits()) arguments.push_back(read(*item));
      } else if (is_number(argument->getType())) {
        arguments.push_back(read(*argument));
      } else {
        refuse(call.getExprLoc(), "call " + quoted(*callee) + " on anything but numbers");
      }
    }
    const scalar result = frame::call(*callee, arguments, call.getExprLoc(), this);
    // C's `isnan` and its like give an int.
    return ir::is_condition(result->op) && !call.getType()->isBooleanType()
               ? ir::select(result, literal(1), literal(0))
               : result;
  }

  /// Not by address, so that the IR is built in the same order in every run.
  struct by_creation {
    bool operator()(const clang::ValueDecl* a, const clang::ValueDecl* b) const {
      return a->getID() < b->getID();
    }
  };

  const clang::FunctionDecl& function_;
  const frame* caller_;
  std::map<const clang::ValueDecl*, scalar, by_creation> variables_;  ///< null while one has no value
  std::set<const clang::ValueDecl*> captured_;
};

}  // namespace

scalar read_function(const clang::FunctionDecl& function, clang::SourceLocation use) {
  std::vector<scalar> arguments;
  arguments.reserve(function.getNumParams());
  for (int i = 0; std::cmp_less(i, function.getNumParams()); ++i) arguments.push_back(ir::argument(i));
  return frame::call(function, arguments, use, nullptr);
}

}  // namespace ingot::frontend
