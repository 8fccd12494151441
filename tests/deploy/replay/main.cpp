// replay CASES: the checks of tests/codegen, with the interpreter's answers from a file, on every instruction
// set that this CPU has.
#include <array>
#include <fstream>
#include <iostream>

#include "codegen/kernel_checks.hpp"
#include "functions.kernels.hpp"
#include "networks.kernels.hpp"

namespace {

template <const auto&... Models>
constexpr std::array tables_of = {&ingot::kernels_of<Models>::table...};

}  // namespace

int main(int argc, char** argv) {
  using namespace ingot::test;
  int passed = 0, failed = 0;
  const auto note = [&](const std::string& faults) {
    std::cout << faults;
    ++(faults.empty() ? passed : failed);
  };

  std::ifstream file(argc == 2 ? argv[1] : "", std::ios::binary);
  for (kernel_case recorded; read(file, recorded);) {
    for (const ingot_table* table : runnable_tables(tables_of<INGOT_DRAWN_MODELS>.at(recorded.network))) {
      note(faults_in(recorded, *table));
      if (table->revise.run != nullptr && recorded.kernel == "predict" && recorded.bound.rows == 1)
        note(revision_faults(recorded.bound.parameters, *table));
    }
  }
  if (passed + failed == 0) note("there are no cases\n");

  std::string used;
  for (const ingot_table* table : runnable_tables(&ingot::kernels_of<functions>::table)) {
    note(elementary_faults(*table));
    used += std::string(" ") + table->instruction_set;
  }
  std::cout << passed << " checks pass and " << failed << " fail, with" << used << ".\n";
  return failed == 0 ? 0 : 1;
}
