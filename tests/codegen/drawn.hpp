// The random networks of draw_networks, as the front end reads them and as compiled kernels.
#pragma once

#include <vector>

#include "ir/model.hpp"

namespace ingot::test {

struct drawn_network {
  ir::model model;
  std::vector<const ingot_table*> tables;
  bool convolutional;
};

const std::vector<drawn_network>& drawn_networks();

}  // namespace ingot::test
