#include "network/team.hpp"

#include <omp.h>

#include <algorithm>

namespace ingot::internal {
namespace {

/// Waking a thread, joining it and moving its data between caches costs several thousand cycles.
constexpr double cycles_worth_a_worker = 40'000;

/// OpenMP may grant fewer threads than asked, as inside a user's parallel region; all the work still runs.
void run_on_threads(void*, std::size_t workers, void (*work)(void*, std::size_t), void* data) {
#pragma omp parallel for schedule(static, 1) num_threads(static_cast<int>(workers))
  for (std::size_t worker = 0; worker < workers; ++worker) work(data, worker);
}

}  // namespace

std::size_t thread_limit(std::size_t requested) {
  return requested != 0 ? requested : static_cast<std::size_t>(omp_get_max_threads());
}

std::size_t workers_for(double cycles, std::size_t limit, double overhead) {
  const double paying = cycles / (cycles_worth_a_worker + overhead);
  return static_cast<std::size_t>(std::clamp(paying, 1.0, static_cast<double>(limit)));
}

team::team(std::size_t workers) : team_{workers, run_on_threads, nullptr} {}

}  // namespace ingot::internal
