// An export as text.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "export/plan.hpp"

namespace ingot::exporter {

/// One function of the C interface. Each comes for floats and, with "_double" after its name, for doubles.
struct c_function {
  std::string name;
  std::string parameters;  ///< all but the workspace, with `@` for the type of a value
  std::string arguments;   ///< their names
  std::string comment;
};

std::vector<c_function> functions_of(const plan& planned);

/// Calls `visit(name, signature)` for the function of floats and for that of doubles.
void for_each_precision(
    const plan& planned, const c_function& function,
    const std::function<void(const std::string& name, const std::string& signature)>& visit);

std::string c_header(const plan& planned);

/// Ties the model to the functions that `c_header_name` declares, for `ingot::embedded`.
std::string embedding_header(const plan& planned, const std::string& models_header,
                             const std::string& c_header_name);

/// Text by the ending of the file's name:
///   ".cpp"          the C functions, with the scaling and the calibration; needs no special flags
///   ".weights.cpp"  the weights, as each target's kernels read them
///   ".TARGET.cpp"   one target's kernels
std::map<std::string, std::string> sources(const plan& planned, const std::string& c_header_name);

}  // namespace ingot::exporter
