#include "emit/expression.hpp"

#include <fmt/format.h>

#include <map>

#include "emit/text.hpp"
#include "ir/print.hpp"

namespace ingot::emit {
namespace {

using namespace ir;

/// These pick a method by looking at all the lanes, so whatever lay in the spare ones would change the bits.
bool looks_across_lanes(scalar_op op) {
  using enum scalar_op;
  return op == sin || op == cos || op == tan || op == lgamma || op == digamma;
}

}  // namespace

vector_code vectorise(const std::vector<scalar>& roots, const std::vector<std::string>& arguments,
                      const std::string& count) {
  const std::vector<scalar> order = subexpressions(roots);
  std::map<scalar, int> uses;
  for (const scalar root : roots) ++uses[root];
  for (const scalar expression : order) {
    for (const scalar operand : expression->operands) ++uses[operand];
  }

  constexpr std::size_t longest_inline = 60;
  vector_code code;
  std::map<scalar, std::string> texts;
  std::map<scalar, bool> is_infix;
  int temporaries = 0;
  for (const scalar expression : order) {
    std::string& text = texts[expression];
    if (expression->op == scalar_op::constant) {
      text = fmt::format("splat({})", float_literal(expression->constant));
      continue;
    }
    std::vector<std::string> operands;
    for (const scalar operand : expression->operands) {
      const bool brackets = is_infix[operand] && is_operator(expression->op);
      operands.push_back(brackets ? "(" + texts.at(operand) + ")" : texts.at(operand));
      if (looks_across_lanes(expression->op))
        operands.back() = fmt::format("keep({}, first_lanes({}), 1)", operands.back(), count);
    }
    text = operands.empty() ? arguments.at(expression->argument) : spell(expression->op, operands);
    is_infix[expression] = is_operator(expression->op);
    const bool is_name = text.find('(') == std::string::npos && operands.empty();
    if (!is_name && (uses.at(expression) > 1 || text.size() > longest_inline)) {
      code.statements += fmt::format("const auto t{} = {};\n", temporaries, text);
      text = fmt::format("t{}", temporaries++);
      is_infix[expression] = false;
    }
  }
  for (const scalar root : roots) code.results.push_back(texts.at(root));
  return code;
}

}  // namespace ingot::emit
