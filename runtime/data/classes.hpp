#pragma once

#include <ingot/data/schema.hpp>

#include <cstddef>
#include <string>

namespace ingot::io {

/// One spelling for each number, so that 3, 3.0 and 3e0 are the same label.
std::string label_of(double number);

/// Throws, listing the labels, unless the target has `class_count` of them.
void check_class_count(const column& target, std::size_t class_count);

/// Throws unless there is exactly one.
void check_one_target(std::size_t target_count);

}  // namespace ingot::io
