// The statements that follow a change of the input from group to group.
#pragma once

#include "schedule/program.hpp"

namespace ingot::emit {

class change_tracker {
 public:
  explicit change_tracker(const schedule::program& scheduled) : program_(scheduled) {}

  /// What must precede the first group.
  [[nodiscard]] std::string start() const;

  /// Defines what has changed in the result of a group that has a reach.
  std::string follow(const schedule::group& steps);

  /// Lists the positions that the last group followed must compute, as an expression for their number.
  [[nodiscard]] std::string listing(const schedule::reach& last) const;

 private:
  const schedule::program& program_;
  std::map<schedule::buffer_handle, int> numbers_;
  int count_ = 0;
};

}  // namespace ingot::emit
