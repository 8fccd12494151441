#include "frontend/read_models.hpp"

#include <sstream>
#include <stdexcept>

#include "frontend/frontend.hpp"

namespace ingot::test {

reading read_models(const std::filesystem::path& header, std::vector<std::string> arguments) {
  arguments.insert(arguments.end(), {"-I" INGOT_SOURCE "/dsl/include", "-isystem" INGOT_HANA});
  std::ostringstream diagnostics;
  const auto found = frontend::read_header(header, arguments, diagnostics);
  if (!found) throw std::runtime_error(diagnostics.str());
  reading result{.dependencies = found->dependencies};
  for (const ir::model& model : found->models) result.models.emplace(model.name, model);
  return result;
}

std::string refusal_of(const std::filesystem::path& header, const std::vector<std::string>& arguments) {
  try {
    read_models(header, arguments);
    return {};
  } catch (const std::runtime_error& refusal) {
    return refusal.what();
  }
}

}  // namespace ingot::test
