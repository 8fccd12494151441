// A checkpoint is a safetensors file in PyTorch's layouts, so it outlives a change of kernels.
#pragma once

#include <filesystem>
#include <ingot/data/safetensors.hpp>
#include <ingot/fit.hpp>

#include "train/stepper.hpp"

namespace ingot::internal {

/// What a run remembers, beside its `step_state`.
struct run_state {
  std::vector<progress> history{};
  double loss_sum = 0, rows_seen = 0;  ///< since the last check
  buffer best{};                       ///< the parameters at the best check; empty without validation
  std::size_t best_check = 0;          ///< its index in `history`
  std::size_t plateaus = 0;

  std::size_t checks_since_best() const { return history.empty() ? 0 : history.size() - 1 - best_check; }
};

void write_checkpoint(const std::filesystem::path& path, const ingot_table& table, const string_map& identity,
                      const step_state& steps, const run_state& run);

/// Fills the two states, whose buffers must have their sizes. Throws if the file is of another run.
void read_checkpoint(const std::filesystem::path& path, const ingot_table& table, const string_map& identity,
                     step_state& steps, run_state& run);

/// Throws if a file at `path` is something other than a checkpoint, and so must not be replaced.
void check_replaceable(const std::filesystem::path& path);

}  // namespace ingot::internal
