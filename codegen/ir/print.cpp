#include "ir/print.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace ingot::ir {
namespace {

std::string to_string(extent size) { return size == batch ? "B" : std::to_string(size); }

std::string subscript(const index_map& index) {
  std::vector<std::string> parts;
  parts.reserve(index.size());
  for (const affine& expression : index) parts.push_back(ir::to_string(expression, loop_name));
  return fmt::format("[{}]", fmt::join(parts, ", "));
}

/// An expression that is used twice is spelled twice.
std::string to_string(scalar expression, const std::vector<std::string>& arguments, bool nested) {
  if (expression->op == scalar_op::argument) return arguments[expression->argument];
  if (expression->op == scalar_op::constant) return fmt::format("{:.7g}", double{expression->constant});
  const bool is_call = !is_operator(expression->op);
  std::vector<std::string> operands;
  operands.reserve(expression->operands.size());
  for (const scalar operand : expression->operands)
    operands.push_back(to_string(operand, arguments, !is_call));
  const std::string text = spell(expression->op, operands);
  return nested && !is_call ? "(" + text + ")" : text;
}

}  // namespace

std::string loop_name(int loop) { return {static_cast<char>('a' + loop)}; }

std::string to_string(const extents& shape) {
  std::vector<std::string> parts;
  parts.reserve(shape.size());
  for (const extent size : shape) parts.push_back(to_string(size));
  return fmt::format("[{}]", fmt::join(parts, ", "));
}

std::string to_string(const affine& expression, const std::function<std::string(int)>& axis_name) {
  std::string text;
  const auto append = [&](extent signed_factor, const std::string& magnitude) {
    if (!text.empty()) text += signed_factor < 0 ? " - " : " + ";
    text += (text.empty() && signed_factor < 0 ? "-" : "") + magnitude;
  };
  for (const auto [loop, factor] : expression.terms) {
    append(factor, std::abs(factor) == 1 ? axis_name(loop)
                                         : fmt::format("{} * {}", std::abs(factor), axis_name(loop)));
  }
  if (expression.offset != 0 || text.empty())
    append(expression.offset, std::to_string(std::abs(expression.offset)));
  return text;
}

bool is_operator(scalar_op op) {
  return op >= scalar_op::negate && op < scalar_op::select && op != scalar_op::sign_bit;
}

std::string spell(scalar_op op, const std::vector<std::string>& operands) {
  using enum scalar_op;
  static const std::map<scalar_op, const char*> symbols = {
      {negate, "-"}, {logical_not, "!"}, {add, "+"},    {subtract, "-"},     {multiply, "*"},   {divide, "/"},
      {less, "<"},   {less_equal, "<="}, {equal, "=="}, {logical_and, "&&"}, {logical_or, "||"}};
  if (!is_operator(op)) return fmt::format("{}({})", traits(op).name, fmt::join(operands, ", "));
  if (operands.size() == 1) return symbols.at(op) + operands[0];
  return fmt::format("{} {} {}", operands[0], symbols.at(op), operands[1]);
}

std::string printer::name(value tensor) {
  switch (tensor->kind) {
    case op::input:
    case op::parameter: return tensor->name;
    case op::constant: return "constant";
    case op::position: return "position";
    case op::noise: return fmt::format("noise{}", tensor->stream);
    case op::row_count: return "rows";
    case op::stop_gradient:
    case op::compute: break;
  }
  return fmt::format("%{}", numbers_.try_emplace(tensor, numbers_.size()).first->second);
}

std::string printer::definition(value tensor) {
  const std::string head = name(tensor) + to_string(tensor->shape);
  if (tensor->kind == op::stop_gradient) {
    return fmt::format("{} = stop_gradient {}", head, name(tensor->operands[0].source));
  }
  std::vector<std::string> arguments;
  for (const auto& [source, index, fill] : tensor->operands) {
    arguments.push_back(name(source) + (index.empty() ? "" : subscript(index)));
    if (!in_range(index, tensor->loops, source->shape)) arguments.back() += fmt::format("?{}", double{fill});
  }
  const std::string body = to_string(tensor->body, arguments, false);
  if (is_map(tensor)) return fmt::format("{} = {}", head, body);

  static constexpr std::array combiners = {"sum", "max", "argmax"};
  std::string loops;
  for (int loop = 0; loop < std::ssize(tensor->loops); ++loop) {
    loops += fmt::format(" {}<{}", loop_name(loop), to_string(tensor->loops[loop]));
  }
  return fmt::format("{} = {} for{}: {} <- {}", head, combiners.at(static_cast<std::size_t>(tensor->combine)),
                     loops, subscript(tensor->destination), body);
}

std::string to_string(const function& results) {
  printer names;
  std::string text;
  for (const value tensor : topological_order(results)) {
    if (tensor->kind == op::compute || tensor->kind == op::stop_gradient)
      text += names.definition(tensor) + "\n";
  }
  for (const auto& [name, tensor] : results)
    text += fmt::format("return {} = {}\n", name, names.name(tensor));
  return text;
}

}  // namespace ingot::ir
