// Checks of compiled kernels that need neither the interpreter nor Catch2, so that they also run on other
// CPUs. Each returns a line for each fault that it finds.
#pragma once

#include <iosfwd>
#include <string>

#include "ir/interpret.hpp"

struct ingot_table;

namespace ingot::test {

/// One for each instruction set that was built and that this CPU runs.
std::vector<const ingot_table*> runnable_tables(const ingot_table* (*table_for)(const char*));

/// A call of a kernel, and what the interpreter gives for it.
struct kernel_case {
  std::size_t network = 0;  ///< its number among the drawn ones
  std::string kernel{};     ///< as `passes::entry` names it
  ir::bindings bound{};
  ir::named_arrays expected{};
  double tolerance = 0;
};

void write(std::ostream& file, const kernel_case& recorded);
/// False at the end of the file.
bool read(std::istream& file, kernel_case& recorded);

/// Runs the case with one worker and with three.
std::string faults_in(const kernel_case& tried, const ingot_table& table);

/// Revising after changes must give what predicting afresh gives.
std::string revision_faults(const ir::named_arrays& parameters, const ingot_table& table);

/// The model of functions.hpp must be within 4 ulp of the C library in double.
std::string elementary_faults(const ingot_table& table);

}  // namespace ingot::test
