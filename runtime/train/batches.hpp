#pragma once

#include <cstddef>
#include <cstdint>
#include <ingot/process_group.hpp>
#include <vector>

#include "train/plan.hpp"
#include "train/scaled_rows.hpp"

namespace ingot::internal {

/// This process's part of some rows: all of them, unless there is a group.
class portion {
 public:
  portion(std::size_t total_rows, process_group* group);

  std::size_t first() const { return share_.first_row; }
  std::size_t rows() const { return rows_; }
  std::size_t total_rows() const { return share_.total_rows; }
  /// For `ingot_call::share`.
  const ingot_share* share() const { return share_.context != nullptr ? &share_ : nullptr; }

 private:
  ingot_share share_;
  std::size_t rows_;
};

/// The batches of a run, in turn. An epoch's order follows from the seed and the epoch's number alone.
class batches {
 public:
  struct batch {
    row_block rows;  ///< valid until the next batch
    const portion& part;
  };

  batches(const ingot_table& table, const row_block& rows, const plan& planned, std::uint64_t seed,
          process_group* group);

  /// Goes to the batch after `done` steps.
  void seek(std::size_t done);

  batch next() { return order_.empty() ? batch{whole_, last_} : next_shuffled(); }

 private:
  void shuffle();
  batch next_shuffled();

  const ingot_table& table_;
  row_block rows_, whole_;
  std::size_t batch_rows_, steps_per_epoch_;
  std::uint64_t seed_;
  portion usual_, last_;
  std::vector<std::uint32_t> order_;  // empty if one batch holds every row
  row_storage gathered_;
  std::size_t rows_ahead_ = 0;  // to prefetch; none if all stay in cache
  std::size_t epoch_ = 0, position_ = 0;
};

}  // namespace ingot::internal
