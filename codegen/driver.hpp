// What ingot-gen and ingot-export share: their common options, reading a header and writing files.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "frontend/frontend.hpp"
#include "ir/target.hpp"

namespace CLI {
class App;  // NOLINT(readability-identifier-naming)
}

namespace ingot::driver {

struct request {
  std::filesystem::path header;
  std::string model;  ///< empty for all
  std::vector<std::string> compiler_arguments;
  std::vector<const ir::target*> targets;  ///< the best first
  std::string output;                      ///< what the names of the files start with
};

/// Adds the options of a `request` to `program`, parses the command line, and calls `work` with the models
/// that it asks for. Then writes OUTPUT.d, in which OUTPUT.stamp depends on all that was read. Returns the
/// exit status.
int run(CLI::App& program, int argc, char** argv,
        const std::function<void(const request&, const std::vector<ir::model>&)>& work);

/// Leaves a file that already has this text alone, so that nothing that depends on it is rebuilt.
void update_file(const std::string& path, const std::string& text);

}  // namespace ingot::driver
