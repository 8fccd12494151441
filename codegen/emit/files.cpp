#include "emit/files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "emit/table.hpp"

namespace ingot::emit {
namespace {

std::string chooser(const std::string& symbol, const std::vector<std::string_view>& targets) {
  std::string declarations;
  std::string choices;
  for (const std::string_view target : targets) {
    declarations += fmt::format("extern \"C\" const ingot_table {}_{};\n", symbol, target);
    choices += fmt::format("if (ingot::kernels::can_use(\"{1}\", instruction_set)) return &{0}_{1};\n",
                           symbol, target);
  }
  return fmt::format(
      "\n{}\nextern \"C\" const ingot_table* {}(const char* instruction_set) {{\n{}return nullptr;\n}}\n",
      declarations, symbol, choices);
}

std::string trait(const ir::model& model, const std::string& symbol,
                  const std::vector<std::string_view>& targets) {
  return fmt::format(R"(
extern "C" const ingot_table* {1}(const char* instruction_set);

{3}
template <>
struct ingot::kernels_of<::{0}> {{
static constexpr bool generated = true;
static constexpr const char* instruction_sets = "{2}";
static const ingot_table* table(const char* instruction_set = nullptr) noexcept {{
return {1}(instruction_set);
}}
}};
)",
                     model.name, symbol, fmt::join(targets, " "), fingerprint_check(model));
}

void add_target_files(const target_sources& sources, const std::string& tables, const std::string& build,
                      std::map<std::string, std::string>& files) {
  const std::string_view target = sources.main.machine.name;
  std::string declared;
  if (!sources.gradient_kernels.empty()) {
    declared = fmt::format(
        "inline namespace build_{} {{\nextern const ingot_kernel gradient_kernels[];\n}}\n\n", build);
    files[fmt::format(".{}.gradients.cpp", target)] = kernels_source(
        sources.gradients, declared,
        fmt::format("constinit const ingot_kernel build_{}::gradient_kernels[] = {{\n{},\n}};\n\n", build,
                    fmt::join(sources.gradient_kernels, ",\n")));
  }
  files[fmt::format(".{}.cpp", target)] = kernels_source(sources.main, declared, tables);
}

}  // namespace

std::string identifier_for(std::string name) {
  for (std::size_t at = 0; (at = name.find("::")) != std::string::npos;) name.erase(at, 1);
  std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return name;
}

std::string kernels_source(const source_file& file, const std::string& declared,
                           const std::string& exported) {
  return indent(fmt::format(R"({}#define INGOT_TARGET {}
#include <ingot/kernels.hpp>

namespace ingot::kernels::INGOT_TARGET {{

{}namespace {{

{}}}  // namespace

{}}}  // namespace ingot::kernels::INGOT_TARGET
)",
                            banner, file.machine.name, declared, file.defined.text(), exported));
}

std::string fingerprint_check(const ir::model& model) {
  return fmt::format(R"(static_assert(decltype(::{0})::fingerprint == {1:#x}U,
  "{0} is not the model that ingot-gen saw: do its definitions or include paths differ here?");
)",
                     model.name, model.fingerprint);
}

std::map<std::string, std::string> emit_files(const std::string& models_header,
                                              const std::vector<target_build>& builds) {
  std::vector<std::string_view> targets;
  std::vector<target_sources> sources;
  std::vector<std::vector<std::string>> tables;
  std::string everything;
  for (const auto& [machine, models] : builds) {
    targets.push_back(machine->name);
    sources.push_back({.main = {*machine}, .gradients = {*machine}});
    tables.emplace_back();
    for (const passes::compiled_model& compiled : models)
      everything += tables.back().emplace_back(emit_table(compiled, sources.back()));
    everything += sources.back().main.defined.text() + sources.back().gradients.defined.text();
  }
  // Names for the linker change with anything that changes the kernels, so that a stale object cannot be used
  // and two models cannot collide.
  const auto hash_with = [&](const std::string& name) {
    return fmt::format("{:016x}", std::hash<std::string>{}(everything + name));
  };

  std::string header = fmt::format("{}#pragma once\n\n#include <ingot/kernels_of.hpp>\n\n#include \"{}\"\n",
                                   banner, models_header);
  std::string choosers =
      fmt::format("{}#include <ingot/table.h>\n\n#include <ingot/kernels/cpu.hpp>\n", banner);
  std::vector<std::string> exported(builds.size());
  for (std::size_t number = 0; number < builds.front().models.size(); ++number) {
    const ir::model& model = builds.front().models[number].source;
    const std::string symbol = fmt::format("ingot_{}_{}", identifier_for(model.name), hash_with(model.name));
    header += trait(model, symbol, targets);
    choosers += chooser(symbol, targets);
    for (std::size_t i = 0; i < builds.size(); ++i) {
      exported[i] += fmt::format("extern \"C\" constinit const ingot_table {}_{} = {};\n\n", symbol,
                                 targets[i], tables[i][number]);
    }
  }

  std::map<std::string, std::string> files = {{".hpp", indent(header)}, {".cpp", indent(choosers)}};
  for (std::size_t i = 0; i < builds.size(); ++i)
    add_target_files(sources[i], exported[i], hash_with(""), files);
  return files;
}

}  // namespace ingot::emit
