#include "codegen/drawn.hpp"

#include <ingot/kernels_of.hpp>

#include "codegen/kernel_checks.hpp"
#include "frontend/frontend.hpp"
#include "networks.kernels.hpp"

namespace ingot::test {
namespace {

template <const auto&... Models>
std::vector<drawn_network> read_networks() {
  const auto header = frontend::read_header(INGOT_DRAWN_HEADER, {INGOT_DRAWN_ARGUMENTS});
  if (!header) throw std::runtime_error("cannot read " INGOT_DRAWN_HEADER);
  std::vector<drawn_network> networks;
  for (const auto table_for : {&kernels_of<Models>::table...}) {
    const ir::model& model = header->models.at(networks.size());
    networks.push_back({model, runnable_tables(table_for), model.input->shape.size() > 2});
  }
  return networks;
}

}  // namespace

const std::vector<drawn_network>& drawn_networks() {
  static const auto networks = read_networks<INGOT_DRAWN_MODELS>();
  return networks;
}

}  // namespace ingot::test
