// Runs the chosen subcommand, alone or as one process of an MPI job, and turns failures into exit statuses.
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <ingot/any_network.hpp>
#include <ingot/fit.hpp>
#include <ingot/tool.hpp>
#include <system_error>
#include <thread>

#include "tool/command_line.hpp"

#ifdef INGOT_HAS_MPI
#include <ingot/mpi.hpp>
#endif

namespace ingot {
namespace {

using namespace tool;

struct outcome {
  int status = success;
  std::string message{};

  void print() const {
    if (!message.empty()) std::fprintf(stderr, "%s\n", message.c_str());
  }
};

template <class Work>
outcome attempt(Work work) {
  try {
    const int status = work();
    if (std::fflush(stdout) != 0)
      io::refuse("cannot write the results: {}", std::generic_category().message(errno));
    return {status};
  } catch (const interrupted& signalled) {
    return {interruption, fmt::format("{}; add --resume to go on", signalled.what())};
  } catch (const std::bad_alloc&) {
    return {mistake, "error: there is not enough memory"};
  } catch (const std::exception& failure) {
    return {mistake, fmt::format("error: {}", failure.what())};
  }
}

/// Starting MPI takes long and opens sockets, so it waits for a launcher's mark in the environment.
bool was_started_by_mpirun() {
  return std::getenv("PMI_RANK") != nullptr || std::getenv("PMIX_RANK") != nullptr;
}

#ifdef INGOT_HAS_MPI
int run_in_job(const invocation& called, const ingot_table& table) {
  mpi_world world;
  const context given{table, called.threads, world.size() > 1 ? &world : nullptr};
  outcome result = attempt([&] { return called.chosen->run(given); });
  if (result.status != mistake || world.size() == 1) {
    if (given.leads()) result.print();
    return result.status;
  }
  // Most mistakes strike every process. The others give the first time to speak for all and end the job.
  using namespace std::chrono_literals;
  if (!given.leads()) {
    std::this_thread::sleep_for(2s);
    result.message += fmt::format(" (in process {} of {})", world.rank(), world.size());
  }
  result.print();
  std::this_thread::sleep_for(200ms);  // mpirun drops output that it has not forwarded when a job aborts
  world.abort(mistake);
}
#else
int run_in_job(const invocation&, const ingot_table&) {
  io::refuse("this program was built without MPI, so run it without mpirun");
}
#endif

}  // namespace

int run_tool(const ingot_table* table, const char* instruction_sets, int argc, char** argv) {
  // A limit on file sizes then shows as a failed write, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  const outcome result = attempt([&] {
    const auto called = parse_command_line(argc, argv);
    if (!called) return success;
    const ingot_table& kernels = runnable_table(table, instruction_sets);
    if (called->entry.is_parallel && was_started_by_mpirun()) return run_in_job(*called, kernels);
    return called->chosen->run({kernels, called->threads, nullptr});
  });
  result.print();
  return result.status;
}

}  // namespace ingot
