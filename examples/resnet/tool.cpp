// What ingot_add_tool would make, but from kernels that are already compiled.
#include <ingot/tool.hpp>

#include "models.kernels.hpp"

int main(int argc, char** argv) {
  using kernels = nn::kernels_of<resnet18>;
  return nn::run_tool(kernels::table(), kernels::instruction_sets, argc, argv);
}
