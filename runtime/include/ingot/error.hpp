#pragma once

#include <stdexcept>

namespace ingot {

/// A mistake in what the user supplied, or a file that cannot be read or written. The message names the
/// cause and is fit to show as it is.
class error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace ingot
