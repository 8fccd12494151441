// The interface of an export, in C and in C++.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "emit/files.hpp"
#include "export/files.hpp"

namespace ingot::exporter {
namespace {

using emit::string_literal;

std::string upper_case(std::string name) {
  std::ranges::transform(name, name.begin(),
                         [](unsigned char c) { return static_cast<char>(std::toupper(c)); });
  return name;
}

std::string list(const std::string& title, const std::vector<std::string>& entries) {
  std::string lines;
  for (std::size_t i = 0; i < entries.size(); ++i) lines += fmt::format("//   {:>3}  {}\n", i, entries[i]);
  return entries.empty() ? "" : "//\n// " + title + "\n" + lines;
}

/// What the weights file says of the values' meaning. Its names are quoted, so that they stay text.
std::string meanings(const plan& planned) {
  const schema& columns = planned.metadata.columns;
  std::vector<std::string> inputs, targets;
  for (const auto& [name, categories] : columns.features) {
    if (categories.empty()) inputs.push_back(string_literal(name));
    for (const std::string& category : categories)
      inputs.push_back(fmt::format("1 if {} is {}, else 0", string_literal(name), string_literal(category)));
  }
  const bool has_classes = !columns.class_labels().empty();
  for (const std::string& label : columns.class_labels()) targets.push_back(string_literal(label));
  if (!has_classes)
    for (const column& target : columns.targets) targets.push_back(string_literal(target.name));

  std::string text = list("Inputs:", inputs) + list(has_classes ? "Classes:" : "Targets:", targets);
  if (const auto& recipe = planned.metadata.image_recipe) {
    text += fmt::format(
        "//\n// An input is a photo whose shorter side is resized to {}, cropped about its centre, with its "
        "channels\n"
        "// first, on a scale of 0 to 1, less ({}) and divided by ({}).\n",
        recipe->resize, fmt::join(recipe->mean, ", "), fmt::join(recipe->deviation, ", "));
  }
  return text;
}

std::string outputs_comment(const ingot_head& head) {
  switch (head.kind) {
    case INGOT_HEAD_SIGMOID:
    case INGOT_HEAD_SOFTMAX: return "probabilities";
    case INGOT_HEAD_NORMAL: return "each target's mean, then each one's sigma";
    case INGOT_HEAD_SIGMA: return "each target's sigma";
    case INGOT_HEAD_MIXTURE: return "the components' weights, then their means, then their sigmas";
    case INGOT_HEAD_LAPLACE_MIXTURE: return "the components' weights, then locations, scales and asymmetries";
    case INGOT_HEAD_QUANTILES:
      return fmt::format("the quantiles at {}", fmt::join(std::span(head.levels, head.components), ", "));
    default: return "the last layer's values";
  }
}

}  // namespace

std::vector<c_function> functions_of(const plan& planned) {
  const std::string& name = planned.asked.name;
  std::vector<c_function> functions = {
      {"predict", "const @* inputs, size_t rows, @* outputs", "inputs, rows, outputs",
       fmt::format("// A row of outputs holds {}.\n", outputs_comment(planned.description.head))}};
  if (planned.asked.intervals) {
    const bool wraps = planned.description.black_box_size != 0;
    functions.push_back(
        {"intervals",
         fmt::format("const @* inputs, {}size_t rows, double level, {}_interval* intervals",
                     wraps ? "const @* black_box, " : "", name),
         fmt::format("inputs, {}rows, level, intervals", wraps ? "black_box, " : ""),
         fmt::format(
             "// For each row and each target, an interval that holds it with the probability `level`.\n{}",
             wraps ? "// `black_box` has the box's prediction for each row and each target.\n" : "")});
  }
  if (planned.asked.jacobian) {
    functions.push_back(
        {"jacobian", "const @* input, @* outputs, @* slopes", "input, outputs, slopes",
         fmt::format("// For one row. slopes[i * {}_INPUTS + j] is the derivative of output i along "
                     "input j.\n",
                     upper_case(name))});
  }
  return functions;
}

void for_each_precision(
    const plan& planned, const c_function& function,
    const std::function<void(const std::string& name, const std::string& signature)>& visit) {
  for (const auto& [type, ending] : {std::pair{"float", ""}, std::pair{"double", "_double"}}) {
    std::string parameters = function.parameters;
    for (std::size_t at = 0; (at = parameters.find('@')) != std::string::npos;)
      parameters.replace(at, 1, type);
    visit(fmt::format("{}_{}{}", planned.asked.name, function.name, ending),
          fmt::format("({}, {}_workspace* workspace)", parameters, planned.asked.name));
  }
}

std::string c_header(const plan& planned) {
  const std::string& name = planned.asked.name;
  std::string declarations;
  if (planned.asked.intervals) {
    declarations = fmt::format(R"(
typedef struct {0}_interval {{
  double low, high;
  int in_range;  // if 0, the row is unlike the training data and the interval promises nothing
}} {0}_interval;
)",
                               name);
  }
  for (const c_function& function : functions_of(planned)) {
    declarations += "\n" + function.comment;
    for_each_precision(planned, function, [&](const std::string& called, const std::string& signature) {
      declarations += fmt::format("const char* {}{};\n", called, signature);
    });
  }
  const exported::description& described = planned.description;
  return fmt::format(R"({banner}//
// The trained model {model}. Rows are dense, and in the units of the data that it was trained on.
// No function allocates, locks or keeps anything between calls. Each returns NULL, or else a message.
{meanings}#ifndef {NAME}_INGOT_H
#define {NAME}_INGOT_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {{
#endif

enum {{ {NAME}_INPUTS = {inputs}, {NAME}_OUTPUTS = {outputs}, {NAME}_TARGETS = {targets} }};

// The memory that a call works in. Each thread needs its own, which may hold anything.
typedef struct {name}_workspace {{
  unsigned char bytes[{bytes}];
}} {name}_workspace;

// sizeof({name}_workspace), for callers in other languages.
size_t {name}_workspace_size(void);

// The kernels that this CPU uses, or NULL if it can run none.
const char* {name}_instruction_set(void);
{declarations}
#ifdef __cplusplus
}}
#endif

#endif
)",
                     fmt::arg("banner", emit::banner), fmt::arg("model", planned.model.name),
                     fmt::arg("meanings", meanings(planned)), fmt::arg("name", name),
                     fmt::arg("NAME", upper_case(name)), fmt::arg("inputs", described.input_size),
                     fmt::arg("outputs", described.output_size), fmt::arg("targets", described.head.targets),
                     fmt::arg("bytes", layout_of(described).bytes), fmt::arg("declarations", declarations));
}

std::string embedding_header(const plan& planned, const std::string& models_header,
                             const std::string& c_header_name) {
  const std::string& name = planned.asked.name;
  std::string members = planned.asked.intervals ? fmt::format("using interval = {}_interval;\n", name) : "";
  for (const c_function& function : functions_of(planned)) {
    for_each_precision(planned, function, [&](const std::string& called, const std::string& signature) {
      members += fmt::format("static const char* {}{} {{\nreturn {}({}, workspace);\n}}\n", function.name,
                             signature, called, function.arguments);
    });
  }
  const exported::description& described = planned.description;
  return emit::indent(fmt::format(
      R"({banner}#pragma once

#include <ingot/embedded.hpp>

#include "{c_header}"
#include "{models_header}"

{check}
struct {name}_functions {{
static constexpr std::size_t input_size = {inputs}, output_size = {outputs}, target_count = {targets}, black_box_size = {boxed};
static constexpr bool has_intervals = {intervals}, has_jacobian = {jacobian};
static constexpr auto instruction_set = {name}_instruction_set;
using workspace = {name}_workspace;
{members}}};

template <>
struct ingot::weights_of<::{model}> {{
using type = {name}_functions;
}};
)",
      fmt::arg("banner", emit::banner), fmt::arg("c_header", c_header_name),
      fmt::arg("models_header", models_header), fmt::arg("check", emit::fingerprint_check(planned.model)),
      fmt::arg("name", name), fmt::arg("inputs", described.input_size),
      fmt::arg("outputs", described.output_size), fmt::arg("targets", described.head.targets),
      fmt::arg("boxed", described.black_box_size), fmt::arg("intervals", planned.asked.intervals),
      fmt::arg("jacobian", planned.asked.jacobian), fmt::arg("members", members),
      fmt::arg("model", planned.model.name)));
}

}  // namespace ingot::exporter
