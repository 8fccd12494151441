#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "tool/command.hpp"

namespace ingot::tool {

struct invocation {
  const command_entry& entry;
  std::unique_ptr<command> chosen;  ///< with its arguments filled in
  std::size_t threads;
};

/// Gives nothing if help was asked for, and printed. Throws `ingot::error` on a mistake.
std::optional<invocation> parse_command_line(int argc, char** argv);

}  // namespace ingot::tool
