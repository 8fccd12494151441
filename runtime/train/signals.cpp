#include "train/signals.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

namespace ingot::internal {
namespace {

struct watched_signal {
  int number;
  struct sigaction earlier{};
};

std::atomic<bool> signalled;
std::mutex guard;
int watchers = 0;
std::array<watched_signal, 2> watched{{{SIGINT}, {SIGTERM}}};

}  // namespace

signal_watch::signal_watch() {
  const std::scoped_lock lock(guard);
  if (watchers++ != 0) return;
  signalled = false;
  struct sigaction action{};
  action.sa_handler = [](int) { signalled = true; };
  action.sa_flags = SA_RESTART;
  for (auto& [number, earlier] : watched) sigaction(number, &action, &earlier);
}

signal_watch::~signal_watch() {
  const std::scoped_lock lock(guard);
  if (--watchers != 0) return;
  for (const auto& [number, earlier] : watched) sigaction(number, &earlier, nullptr);
}

bool signal_watch::was_signalled() const { return signalled; }

}  // namespace ingot::internal
