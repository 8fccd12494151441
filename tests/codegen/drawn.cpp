#include "codegen/drawn.hpp"

#include <ingot/kernels_of.hpp>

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

std::vector<const ingot_table*> runnable_tables(const ingot_table* (*table_for)(const char*)) {
  std::vector<const ingot_table*> tables;
  for (const char* name : {"avx512", "avx2", "sse2", "neon"}) {
    if (const ingot_table* table = table_for(name)) tables.push_back(table);
  }
  if (tables.empty()) throw std::runtime_error("this CPU runs none of the kernels");
  return tables;
}

const std::vector<drawn_network>& drawn_networks() {
  static const auto networks = read_networks<INGOT_DRAWN_MODELS>();
  return networks;
}

}  // namespace ingot::test
