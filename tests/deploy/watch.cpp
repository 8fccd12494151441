#include "deploy/watch.hpp"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstddef>
#include <stdexcept>

#include "support/allocations.hpp"

namespace {

std::atomic<std::size_t> wrapped_calls;

/// From here on, any system call but the one that ends the process raises SIGSYS.
bool forbid_system_calls() {
  std::array rules = {sock_filter BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                      sock_filter BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_exit_group, 0, 1),
                      sock_filter BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
                      sock_filter BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP)};
  const sock_fprog program{rules.size(), rules.data()};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

[[noreturn]] void leave(ingot::test::lapse found) {
  syscall(SYS_exit_group, static_cast<int>(found));
  __builtin_unreachable();
}

}  // namespace

// Each takes at most three arguments and returns at most one word.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
#define WRAP(name)                                                     \
  extern "C" long __real_##name(long, long, long);                     \
  extern "C" long __wrap_##name(long first, long second, long third) { \
    ++wrapped_calls;                                                   \
    return __real_##name(first, second, third);                        \
  }
WRAP(malloc)
WRAP(calloc)
WRAP(realloc)
WRAP(posix_memalign)
WRAP(aligned_alloc)
WRAP(pthread_mutex_lock)
WRAP(pthread_mutex_trylock)
WRAP(pthread_rwlock_rdlock)
WRAP(pthread_rwlock_wrlock)
WRAP(pthread_once)
WRAP(__cxa_guard_acquire)
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

ingot::test::lapse ingot::test::watch(const std::function<void()>& action) {
  const pid_t child = fork();
  if (child == 0) {
    std::signal(SIGSYS, [](int) { leave(lapse::system_call); });
    if (!forbid_system_calls()) _exit(EXIT_FAILURE + 100);
    const std::size_t before = wrapped_calls + allocations();
    action();
    leave(wrapped_calls + allocations() == before ? lapse::none : lapse::allocation_or_lock);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child || !WIFEXITED(status) ||
      WEXITSTATUS(status) > static_cast<int>(lapse::system_call))
    throw std::runtime_error("the watched process could not run, or crashed");
  return static_cast<lapse>(WEXITSTATUS(status));
}
