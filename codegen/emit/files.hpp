// The files that ingot-gen writes for one header of models.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "passes/pipeline.hpp"

namespace ingot::emit {

struct target_build {
  const ir::target* machine;
  std::vector<passes::compiled_model> models;  ///< the same for each target
};

/// Text by the ending of the file's name:
///   ".hpp"         includes `models_header` and ties each model to its kernels
///   ".cpp"         picks the first of the targets that the CPU runs; needs no special flags
///   ".TARGET.cpp"  the kernels and tables of one target
std::map<std::string, std::string> emit_files(const std::string& models_header,
                                              const std::vector<target_build>& builds);

}  // namespace ingot::emit
