// Catches what a real-time thread must never do.
#pragma once

#include <functional>

namespace ingot::test {

enum class lapse { none, allocation_or_lock, system_call };

/// Runs `action` in a child process that may make no system call, and counts its calls of the functions that
/// the linker was told to wrap, and of `operator new`.
lapse watch(const std::function<void()>& action);

}  // namespace ingot::test
