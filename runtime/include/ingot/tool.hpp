#pragma once

#include <ingot/table.h>

namespace ingot {

/// The whole command-line program for one model; returns its exit status. `table` is null if this CPU has
/// none of `instruction_sets`. Link `ingot::tool`.
int run_tool(const ingot_table* table, const char* instruction_sets, int argc, char** argv);

}  // namespace ingot
