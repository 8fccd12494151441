// ingot-gen: reads the models of a header and writes their kernels.
#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "driver.hpp"
#include "emit/files.hpp"
#include "ir/print.hpp"

namespace {

using namespace ingot;
using passes::kernel_group;

struct choices {
  std::vector<kernel_group> groups = {kernel_group::predict, kernel_group::train, kernel_group::gradient,
                                      kernel_group::explain};
  bool dump = false;
};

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
                             const choices& given) {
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

void generate(const driver::request& asked, const std::vector<ir::model>& models, const choices& given) {
  std::vector<emit::target_build> builds;
  builds.reserve(asked.targets.size());
  for (const ir::target* machine : asked.targets) builds.push_back(build_for(*machine, models, given));
  if (asked.output.empty()) return;
  for (const auto& [ending, text] : emit::emit_files(absolute(asked.header).generic_string(), builds))
    driver::update_file(asked.output + ending, text);
}

}  // namespace

int main(int argc, char** argv) {
  choices given;
  const std::map<std::string, kernel_group> groups = {{"predict", kernel_group::predict},
                                                      {"train", kernel_group::train},
                                                      {"gradient", kernel_group::gradient},
                                                      {"explain", kernel_group::explain}};
  CLI::App program("Differentiates the models of a header and writes their kernels.", "ingot-gen");
  program.add_option("--kernels", given.groups, "Which kernels; by default all")
      ->transform(CLI::CheckedTransformer(groups))
      ->delimiter(',')
      ->allow_extra_args(false);
  program.add_flag("--dump", given.dump, "Prints the IR after each pass, then the schedules");
  return driver::run(program, argc, argv,
                     [&](const auto& asked, const auto& models) { generate(asked, models, given); });
}
