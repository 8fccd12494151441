// The random networks of draw_networks, as the front end reads them and as compiled kernels.
#pragma once

#include <vector>

#include "ir/model.hpp"

namespace ingot::test {

/// One for each instruction set that was built and that this CPU runs.
std::vector<const ingot_table*> runnable_tables(const ingot_table* (*table_for)(const char*));

struct drawn_network {
  ir::model model;
  std::vector<const ingot_table*> tables;
  bool convolutional;
};

const std::vector<drawn_network>& drawn_networks();

}  // namespace ingot::test
