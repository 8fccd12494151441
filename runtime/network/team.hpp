// The runtime's threads, and how many of them a job is worth.
#pragma once

#include <ingot/table.h>

#include <cstddef>

namespace ingot::internal {

/// `requested`, or for 0 the number of cores that this process may use.
std::size_t thread_limit(std::size_t requested);

/// As many workers as pay on a job of `cycles`, from 1 to `limit`, if each one adds `overhead` cycles.
std::size_t workers_for(double cycles, std::size_t limit, double overhead = 0);

class team {
 public:
  explicit team(std::size_t workers = 1);

  std::size_t workers() const { return team_.workers; }

  /// For `ingot_call::team`.
  const ingot_team* handle() const { return workers() > 1 ? &team_ : nullptr; }

  const ingot_team& value() const { return team_; }

  /// Calls `work(begin, end)` on one part of [0, count) for each worker. `work` must not throw.
  template <class Work>
  void split(std::size_t count, Work work) const {
    if (workers() == 1) return work(std::size_t{0}, count);
    auto part = [&](std::size_t worker) {
      work(count * worker / workers(), count * (worker + 1) / workers());
    };
    team_.run(
        team_.context, workers(),
        [](void* data, std::size_t worker) { (*static_cast<decltype(part)*>(data))(worker); }, &part);
  }

 private:
  ingot_team team_;
};

/// As many of `limit` workers as pay on `rows` rows of `kernel`.
inline team team_for(const ingot_kernel& kernel, std::size_t rows, std::size_t limit) {
  return team(limit == 1 ? 1 : workers_for(kernel.cycles_per_row * static_cast<double>(rows), limit));
}

}  // namespace ingot::internal
