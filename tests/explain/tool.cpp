#include <ingot/tool.hpp>

#include "models.kernels.hpp"

int main(int argc, char** argv) {
  using kernels = ingot::kernels_of<cnn>;
  return ingot::run_tool(kernels::table(), kernels::instruction_sets, argc, argv);
}
