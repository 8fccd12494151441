// ingot-export: writes a model and its trained weights as sources that need no runtime.
#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "driver.hpp"
#include "emit/files.hpp"
#include "export/files.hpp"

namespace {

using namespace ingot;

/// Changes with the code and the weights, so that two libraries in one program cannot take each other's.
std::string unique_name(const exporter::plan& planned) {
  std::size_t hash = 0;
  for (const auto& [ending, text] : exporter::sources(planned, ""))
    hash = 31 * hash + std::hash<std::string>{}(text);
  return fmt::format("ingot_{}_{:016x}", emit::identifier_for(planned.model.name), hash);
}

void write(const driver::request& asked, const std::vector<ir::model>& models, const std::string& weights,
           const exporter::options& options) {
  if (models.size() > 1)
    throw std::runtime_error(asked.header.string() +
                             " declares several models: say which MODEL the weights are for");
  const exporter::trained_model trained(models.front(), weights);
  exporter::plan planned = exporter::make_plan(options, models.front(), trained, asked.targets);
  if (asked.output.empty()) return;

  const std::string c_header = std::filesystem::path(asked.output + ".h").filename();
  if (options.name.empty()) {
    planned.asked.name = unique_name(planned);
    driver::update_file(
        asked.output + ".hpp",
        exporter::embedding_header(planned, absolute(asked.header).generic_string(), c_header));
  }
  driver::update_file(asked.output + ".h", exporter::c_header(planned));
  for (const auto& [ending, text] : exporter::sources(planned, c_header))
    driver::update_file(asked.output + ending, text);
}

}  // namespace

int main(int argc, char** argv) {
  std::string weights;
  exporter::options options;
  CLI::App program("Writes a model and its trained weights as sources that need no runtime.", "ingot-export");
  program.add_option("--weights", weights, "A safetensors file")->required();
  program.add_option("--name", options.name,
                     "What the C names start with; without it, OUTPUT.hpp is for C++");
  program.add_flag("--intervals", options.intervals, "Also gives calibrated intervals");
  program.add_flag("--jacobian", options.jacobian, "Also gives Jacobians");
  return driver::run(program, argc, argv,
                     [&](const auto& asked, const auto& models) { write(asked, models, weights, options); });
}
