#include <dlfcn.h>
#include <mpi.h>
#include <sched.h>

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <ingot/error.hpp>
#include <ingot/mpi.hpp>
#include <string>
#include <vector>

// MPI's default handler ends the job with a message when a call fails, so none is checked here.

namespace ingot {
namespace {

/// MPI is loaded on first use. Linked, its transports would add 0.4 s to every start of the program, which
/// would not start at all on a machine without them.
void* find_function(const char* name) {
  static void* const library = [] {
    void* opened = dlopen("libmpi.so.12", RTLD_NOW | RTLD_GLOBAL);
    if (opened == nullptr) throw error(std::string("cannot load MPICH: ") + dlerror());
    return opened;
  }();
  return dlsym(library, name);
}

#define INGOT_MPI(function) reinterpret_cast<decltype(&(function))>(find_function(#function))

bool initialise() {
  int initialised = 0, provided = 0;
  INGOT_MPI(MPI_Initialized)(&initialised);
  if (initialised == 0) INGOT_MPI(MPI_Init_thread)(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  return initialised == 0;
}

std::size_t ask(int (*question)(MPI_Comm, int*), MPI_Comm communicator) {
  int answer = 0;
  question(communicator, &answer);
  return static_cast<std::size_t>(answer);
}

/// The processes on this machine that may run on any of this one's cores.
std::size_t count_sharing_cores() {
  MPI_Comm machine{};
  INGOT_MPI(MPI_Comm_split_type)(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  cpu_set_t own{};
  sched_getaffinity(0, sizeof own, &own);
  std::vector<cpu_set_t> all(ask(INGOT_MPI(MPI_Comm_size), machine));
  INGOT_MPI(MPI_Allgather)(&own, sizeof own, MPI_BYTE, all.data(), sizeof own, MPI_BYTE, machine);
  INGOT_MPI(MPI_Comm_free)(&machine);
  const auto sharing = std::ranges::count_if(all, [&](cpu_set_t other) {
    CPU_AND(&other, &other, &own);
    return CPU_COUNT(&other) != 0;
  });
  return std::max<std::size_t>(static_cast<std::size_t>(sharing), 1);
}

}  // namespace

mpi_world::mpi_world()
    : owns_mpi_(initialise()),
      exceptions_at_start_(std::uncaught_exceptions()),
      rank_(ask(INGOT_MPI(MPI_Comm_rank), MPI_COMM_WORLD)),
      size_(ask(INGOT_MPI(MPI_Comm_size), MPI_COMM_WORLD)),
      sharing_cores_(count_sharing_cores()) {}

mpi_world::~mpi_world() {
  if (std::uncaught_exceptions() > exceptions_at_start_) abort(EXIT_FAILURE);
  if (owns_mpi_) INGOT_MPI(MPI_Finalize)();
}

void mpi_world::abort(int status) const {
  INGOT_MPI(MPI_Abort)(MPI_COMM_WORLD, status);
  std::_Exit(status);
}

void mpi_world::sum(std::span<float> values) noexcept {
  static const auto all_reduce = INGOT_MPI(MPI_Allreduce);
  all_reduce(MPI_IN_PLACE, values.data(), static_cast<int>(values.size()), MPI_FLOAT, MPI_SUM,
             MPI_COMM_WORLD);
}

}  // namespace ingot
