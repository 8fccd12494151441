// The tool of any of several models, chosen by the first argument, so that their kernels are compiled once.
#pragma once

#include <cstdlib>
#include <ingot/kernels_of.hpp>
#include <ingot/tool.hpp>
#include <initializer_list>
#include <string_view>

namespace ingot::test {

template <const auto&... Models>
int run_one_of(int argc, char** argv) {
  for (const ingot_table* table : {kernels_of<Models>::table()...})
    if (argc > 1 && table->name == std::string_view(argv[1]))
      return run_tool(table, table->instruction_set, argc - 1, argv + 1);
  std::abort();
}

}  // namespace ingot::test
