// ingot-gen: reads the models of a header and writes their kernels.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "emit/files.hpp"
#include "frontend/frontend.hpp"
#include "ir/print.hpp"

namespace {

using namespace ingot;
using passes::kernel_group;

struct arguments {
  std::filesystem::path header;
  std::string output, model;
  std::vector<std::string> targets, compiler_arguments;
  std::vector<kernel_group> groups = {kernel_group::predict, kernel_group::train, kernel_group::gradient,
                                      kernel_group::explain};
  bool dump = false;
};

/// Leaves a file that already has this text alone, so that nothing that depends on it is rebuilt.
void update_file(const std::string& path, const std::string& text) {
  std::ostringstream old;
  old << std::ifstream(path).rdbuf();
  if (old.str() == text) return;
  std::ofstream file(path + ".new");
  if (!(file << text).flush()) throw std::runtime_error("cannot write " + path);
  std::filesystem::rename(path + ".new", path);
}

/// Make's syntax, as CMake reads it.
std::string depfile(const std::string& output, const std::vector<std::string>& dependencies) {
  const auto escaped = [](const std::string& path) {
    std::string text;
    for (const char c : path)
      text += c == '$' ? "$$" : c == ' ' || c == '#' ? std::string{'\\', c} : std::string{c};
    return text;
  };
  std::string text = escaped(output) + ":";
  for (const std::string& path : dependencies) text += " \\\n  " + escaped(path);
  return text + "\n";
}

void dump_schedules(const passes::compiled_model& compiled) {
  for (const auto& [name, kernel] : compiled.kernels) {
    fmt::print("== {}: schedule\n{}\n", name, to_string(kernel->any_rows));
    if (kernel->one_row) fmt::print("== {} (one row): schedule\n{}\n", name, to_string(*kernel->one_row));
  }
  for (const auto& [group, prepared] : compiled.preparations) {
    fmt::print("== prepare {} floats: schedule\n{}\n", prepared.size, to_string(prepared.prepare));
  }
}

emit::target_build build_for(const ir::target& machine, const std::vector<ir::model>& models,
                             const arguments& given) {
  passes::options settings{.machine = machine, .groups = {given.groups.begin(), given.groups.end()}};
  if (given.dump) {
    settings.after_pass = [](const std::string& title, const ir::function& results) {
      fmt::print("== {}\n{}\n", title, to_string(results));
    };
  }
  emit::target_build build{.machine = &machine, .models = {}};
  for (const ir::model& model : models) {
    if (given.dump) fmt::print("==== {} for {}\n\n", model.name, machine.name);
    build.models.push_back(passes::compile(model, settings));
    if (given.dump) dump_schedules(build.models.back());
  }
  return build;
}

int generate(const arguments& given) {
  auto header = frontend::read_header(given.header, given.compiler_arguments);
  if (!header) return 1;
  std::string declared;
  for (const ir::model& model : header->models) declared += " " + model.name;
  std::erase_if(header->models,
                [&](const ir::model& model) { return !given.model.empty() && model.name != given.model; });
  if (header->models.empty()) {
    throw std::runtime_error(fmt::format("{} declares no model{}", given.header.string(),
                                         declared.empty()
                                             ? ": write `inline constexpr auto name = ingot::model(...);`"
                                             : " called " + given.model + "; it has" + declared));
  }

  std::vector<emit::target_build> builds;
  builds.reserve(given.targets.size());
  for (const std::string& name : given.targets)
    builds.push_back(build_for(*ir::target_named(name), header->models, given));
  if (given.output.empty()) return 0;
  for (const auto& [ending, text] : emit::emit_files(absolute(given.header).generic_string(), builds)) {
    update_file(given.output + ending, text);
  }
  update_file(given.output + ".d", depfile(given.output + ".stamp", header->dependencies));
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  arguments given;
  std::vector<std::string> target_names;
  target_names.reserve(ir::targets.size());
  for (const ir::target& machine : ir::targets) target_names.emplace_back(machine.name);
  given.targets = {target_names.front()};
  const std::map<std::string, kernel_group> groups = {{"predict", kernel_group::predict},
                                                      {"train", kernel_group::train},
                                                      {"gradient", kernel_group::gradient},
                                                      {"explain", kernel_group::explain}};

  CLI::App app("Differentiates the models of a header and writes their kernels.", "ingot-gen");
  app.add_option("header", given.header, "Declares the models")->required()->check(CLI::ExistingFile);
  app.add_option("compiler-arguments", given.compiler_arguments, "After --: include paths and definitions");
  app.add_option("--output", given.output,
                 "Writes OUTPUT.hpp, OUTPUT.cpp, OUTPUT.TARGET.cpp and the depfile OUTPUT.d");
  app.add_option("--model", given.model, "Only this model");
  app.add_option("--target", given.targets, "Instruction sets, the best first")
      ->check(CLI::IsMember(target_names))
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_option("--kernels", given.groups, "Which kernels; by default all")
      ->transform(CLI::Transformer(groups))
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_flag("--dump", given.dump, "Prints the IR after each pass, then the schedules");
  CLI11_PARSE(app, argc, argv);
  try {
    return generate(given);
  } catch (const std::exception& failure) {
    fmt::print(stderr, "ingot-gen: {}\n", failure.what());
    return 1;
  }
}
