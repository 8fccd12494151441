#include "driver.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <fstream>
#include <sstream>

namespace ingot::driver {
namespace {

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

void keep_requested(std::vector<ir::model>& models, const request& asked) {
  std::string declared;
  for (const ir::model& model : models) declared += " " + model.name;
  std::erase_if(models,
                [&](const ir::model& model) { return !asked.model.empty() && model.name != asked.model; });
  if (!models.empty()) return;
  throw std::runtime_error(fmt::format("{} declares no model{}", asked.header.string(),
                                       declared.empty()
                                           ? ": write `inline constexpr auto name = ingot::model(...);`"
                                           : " called " + asked.model + "; it has" + declared));
}

}  // namespace

void update_file(const std::string& path, const std::string& text) {
  std::ostringstream old;
  old << std::ifstream(path).rdbuf();
  if (old.view() == text) return;
  std::ofstream file(path + ".new");
  if (!(file << text).flush()) throw std::runtime_error("cannot write " + path);
  std::filesystem::rename(path + ".new", path);
}

int run(CLI::App& program, int argc, char** argv,
        const std::function<void(const request&, const std::vector<ir::model>&)>& work) {
  request asked;
  std::vector<std::string> known;
  known.reserve(ir::targets.size());
  for (const ir::target& machine : ir::targets) known.emplace_back(machine.name);
  std::vector<std::string> targets = {known.front()};

  program.add_option("header", asked.header, "Declares the models")->required()->check(CLI::ExistingFile);
  program.add_option("compiler-arguments", asked.compiler_arguments,
                     "After --: include paths and definitions");
  program.add_option("--output", asked.output, "What the names of the files start with");
  program.add_option("--model", asked.model, "Only this model");
  program.add_option("--target", targets, "Instruction sets")
      ->check(CLI::IsMember(known))
      ->delimiter(',')
      ->allow_extra_args(false);
  CLI11_PARSE(program, argc, argv);
  for (const ir::target& machine : ir::targets)
    if (std::ranges::count(targets, machine.name) != 0) asked.targets.push_back(&machine);

  try {
    auto header = frontend::read_header(asked.header, asked.compiler_arguments);
    if (!header) return 1;
    keep_requested(header->models, asked);
    work(asked, header->models);
    if (!asked.output.empty())
      update_file(asked.output + ".d", depfile(asked.output + ".stamp", header->dependencies));
    return 0;
  } catch (const std::exception& failure) {
    fmt::print(stderr, "{}: {}\n", program.get_name(), failure.what());
    return 1;
  }
}

}  // namespace ingot::driver
