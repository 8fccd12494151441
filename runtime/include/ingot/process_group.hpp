#pragma once

#include <cstddef>
#include <span>

namespace ingot {

/// Processes that train one network together, each on its share of every batch. All make the same calls
/// with the same data and options. `mpi_world` is one.
class process_group {
 public:
  process_group() = default;
  process_group(const process_group&) = delete;
  process_group& operator=(const process_group&) = delete;
  virtual ~process_group() = default;

  virtual std::size_t rank() const = 0;
  virtual std::size_t size() const = 0;
  /// How many of the processes, this one included, compete for this one's cores.
  virtual std::size_t sharing_cores() const = 0;
  /// Replaces each value with its sum over the processes, with the same bits in all.
  virtual void sum(std::span<float> values) noexcept = 0;
};

}  // namespace ingot
