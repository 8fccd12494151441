// any_tool MODEL ARGUMENTS...: the tool of any test model, so that their kernels are compiled once.
#include <cstdlib>
#include <ingot/tool.hpp>
#include <initializer_list>
#include <string_view>

#include "models.kernels.hpp"

template <const auto&... Models>
int run_one_of(int argc, char** argv) {
  for (const ingot_table* table : {ingot::kernels_of<Models>::table()...})
    if (argc > 1 && table->name == std::string_view(argv[1]))
      return ingot::run_tool(table, table->instruction_set, argc - 1, argv + 1);
  std::abort();
}

int main(int argc, char** argv) {
  return run_one_of<slope, regressor, spread, classifier, detector, wide, autoencoder, colours, tuned>(argc,
                                                                                                       argv);
}
