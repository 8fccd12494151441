// The definitions of an export.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <cmath>

#include "emit/files.hpp"
#include "emit/kernel.hpp"
#include "export/files.hpp"

namespace ingot::exporter {
namespace {

/// What only the export's own files refer to.
constexpr const char* internal = "extern \"C\" [[gnu::visibility(\"hidden\")]]";

/// Writes a `description` as an initialiser, and defines the arrays that it points to.
class description_writer {
 public:
  explicit description_writer(emit::definitions& arrays) : arrays_(arrays) {}

  std::string write(const exported::description& model) {
    const auto& [scores, score_count, noise, temperature, weights, biases] = model.calibration;
    const ingot_head& head = model.head;
    const std::size_t classes = std::max<std::size_t>(head.targets, 2);
    std::string text = fmt::format(
        "{{\n.input_size = {},\n.output_size = {},\n.black_box_size = {},\n.rows = {},\n.jacobian_rows = "
        "{},\n"
        ".kernel_bytes = {},\n",
        model.input_size, model.output_size, model.black_box_size, model.rows, model.jacobian_rows,
        model.kernel_bytes);
    text +=
        fmt::format(".head = {{ingot_head_kind({}), {}, {}, {}}},\n", static_cast<int>(head.kind),
                    head.targets, head.components,
                    array("levels", head.levels, head.kind == INGOT_HEAD_QUANTILES ? head.components : 0));
    const std::string inputs = units(model.scaling.inputs);
    text += fmt::format(".scaling = {{{}, {}, ingot::scale_method({}), {}}},\n", inputs,
                        units(model.scaling.outputs), static_cast<int>(model.scaling.by_row),
                        model.scaling.outputs_by_row);
    const std::vector<std::string> calibration = {array("scores", scores, score_count * head.targets),
                                                  std::to_string(score_count),
                                                  array("noise", noise, head.targets),
                                                  number(temperature),
                                                  array("weights", weights, classes * classes),
                                                  array("biases", biases, weights == nullptr ? 0 : classes)};
    const auto& [lows, highs, channels] = model.ranges;
    const std::vector<std::string> ranges = {array("lows", lows, channels), array("highs", highs, channels)};
    return text + fmt::format(".calibration = {{{}}},\n.ranges = {{{}, {}}},\n}}",
                              fmt::join(calibration, ", "), fmt::join(ranges, ", "), channels);
  }

 private:
  static std::string number(double value) {
    if (std::isinf(value)) return value > 0 ? "ingot::unbounded" : "-ingot::unbounded";
    return fmt::format("{:#}", value);
  }

  std::string array(const std::string& prefix, const double* values, std::size_t count) {
    if (values == nullptr || count == 0) return "nullptr";
    std::string lines;
    for (std::size_t i = 0; i < count; ++i) lines += (i % 4 == 0 ? "\n" : " ") + number(values[i]) + ",";
    return arrays_.add(prefix, fmt::format("constexpr double @[] = {{{}\n}};\n", lines));
  }

  std::string units(const unit_view& view) {
    const std::vector<std::string> arrays = {array("offsets", view.offsets, view.channels),
                                             array("spreads", view.spreads, view.channels),
                                             array("inverse_spreads", view.inverse_spreads, view.channels)};
    return fmt::format("{{{}, {}}}", fmt::join(arrays, ", "), view.channels);
  }

  emit::definitions& arrays_;
};

std::string symbol(const plan& planned, const target_plan& target, const std::string& role) {
  return fmt::format("{}_{}_{}", planned.asked.name, target.machine->name, role);
}

/// Targets whose weights lie alike share those of the first.
const target_plan& owner_of_weights(const plan& planned, const target_plan& target) {
  return *std::ranges::find(planned.targets, target.constants, &target_plan::constants);
}

/// As string literals, which compilers read many times faster than numbers. Clang takes 64 bytes of memory
/// for each character, so a character holds a whole float.
std::string weights_source(const plan& planned) {
  constexpr std::size_t floats_in_a_line = 64;
  std::string text = emit::banner;
  for (const target_plan& target : planned.targets) {
    if (&owner_of_weights(planned, target) != &target) continue;
    text += fmt::format("\n// The bits of {} floats.\n{} [[gnu::aligned({})]] const char32_t {}[] = U\"",
                        target.constants.size(), internal, int{INGOT_ALIGNMENT},
                        symbol(planned, target, "weights"));
    for (std::size_t i = 0; i < target.constants.size(); ++i) {
      if (i % floats_in_a_line == 0) text += "\"\nU\"";
      fmt::format_to(std::back_inserter(text), "\\x{:x}", std::bit_cast<std::uint32_t>(target.constants[i]));
    }
    text += "\";\n";
  }
  return text;
}

std::string target_source(const plan& planned, const target_plan& target) {
  emit::source_file file{*target.machine};
  const auto entry = [&](const std::string& role, const passes::kernel& kernel, std::size_t rows) {
    return fmt::format(R"({} void {}(const ingot_call* call) {{
constexpr ingot_kernel kernel = {};
static_assert(kernel.workspace_size({}, 1) <= {});
kernel.run(call);
}}

)",
                       internal, symbol(planned, target, role), emit::emit_kernel(kernel, file), rows,
                       planned.description.kernel_bytes);
  };
  std::string entries = entry("predict", *target.predict, planned.description.rows);
  if (target.jacobian) entries += entry("jacobian", *target.jacobian, planned.description.jacobian_rows);
  return emit::kernels_source(file, "", entries);
}

std::string interface_source(const plan& planned, const std::string& c_header_name) {
  std::string declarations, choices, functions;
  std::vector<std::string_view> names;
  emit::definitions defined;
  for (const target_plan& target : planned.targets) {
    const std::string weights = symbol(planned, owner_of_weights(planned, target), "weights");
    const std::string predict = symbol(planned, target, "predict"),
                      jacobian = symbol(planned, target, "jacobian");
    declarations += fmt::format("{0} const char32_t {1}[];\n{0} void {2}(const ingot_call*);\n", internal,
                                weights, predict);
    if (target.jacobian) declarations += fmt::format("{} void {}(const ingot_call*);\n", internal, jacobian);
    names.push_back(target.machine->name);
    choices += fmt::format(
        "if (ingot::kernels::can_use(\"{}\", nullptr)) return &{};\n", names.back(),
        defined.add("kernels",
                    fmt::format("constexpr ingot::exported::kernels @{{\"{}\", {}, {}, {}}};\n", names.back(),
                                weights, predict, target.jacobian ? jacobian : "nullptr")));
  }
  for (const c_function& function : functions_of(planned)) {
    for_each_precision(planned, function, [&](const std::string& called, const std::string& signature) {
      functions += fmt::format("\nconst char* {}{} {{\nreturn call_in(workspace).{}({});\n}}\n", called,
                               signature, function.name, function.arguments);
    });
  }
  const std::string description = description_writer(defined).write(planned.description);
  const std::string refusal =
      fmt::format("this CPU cannot run the kernels of {}, which were built for {}: build them for this CPU",
                  planned.model.name, fmt::join(names, " "));
  return emit::indent(fmt::format(R"({0}#include "{1}"

#include <ingot/export/calls.hpp>
#include <ingot/kernels/cpu.hpp>

{2}
namespace {{

{3}constexpr ingot::exported::description model{4};

const ingot::exported::kernels* chosen_kernels() {{
{5}return nullptr;
}}

ingot::exported::call<model> call_in({6}_workspace* workspace) {{
return {{chosen_kernels(), {7}, workspace}};
}}

}}  // namespace

size_t {6}_workspace_size() {{ return sizeof({6}_workspace); }}

const char* {6}_instruction_set() {{
const auto* chosen = chosen_kernels();
return chosen == nullptr ? nullptr : chosen->instruction_set;
}}
{8})",
                                  emit::banner, c_header_name, declarations, defined.text(), description,
                                  choices, planned.asked.name, emit::string_literal(refusal), functions));
}

}  // namespace

std::map<std::string, std::string> sources(const plan& planned, const std::string& c_header_name) {
  std::map<std::string, std::string> files;
  files[".cpp"] = interface_source(planned, c_header_name);
  files[".weights.cpp"] = weights_source(planned);
  for (const target_plan& target : planned.targets)
    files[fmt::format(".{}.cpp", target.machine->name)] = target_source(planned, target);
  return files;
}

}  // namespace ingot::exporter
