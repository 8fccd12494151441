#pragma once

#include <cstddef>
#include <ingot/process_group.hpp>
#include <span>

namespace ingot {

/// The processes that `mpirun` started, for `fit_options::group`. Link `ingot::mpi`. The MPI must be MPICH,
/// or one with its binary interface, such as Intel MPI or MVAPICH.
///
/// Initialises and finalises MPI unless the program does. A process that fails must end the job, or the
/// others would wait for it for ever: call `abort`, as the destructor does if an exception destroys it.
class mpi_world final : public process_group {
 public:
  mpi_world();
  ~mpi_world() override;

  std::size_t rank() const override { return rank_; }
  std::size_t size() const override { return size_; }
  std::size_t sharing_cores() const override { return sharing_cores_; }
  void sum(std::span<float> values) noexcept override;

  /// Ends every process of the job.
  [[noreturn]] void abort(int status) const;

 private:
  bool owns_mpi_;
  int exceptions_at_start_;
  std::size_t rank_, size_, sharing_cores_;
};

}  // namespace ingot
