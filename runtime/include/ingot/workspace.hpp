#pragma once

#include <ingot/table.h>

#include <cstddef>
#include <ingot/buffer.hpp>
#include <ingot/scale_row.hpp>
#include <vector>

namespace ingot {

class any_network;

/// The memory that predictions work in. It serves one caller at a time, with any network of one model.
class workspace {
 public:
  /// A call uses as many of `threads` as pay; 0 allows one for each core.
  explicit workspace(const any_network& network, std::size_t threads = 1);

  workspace(const workspace& other) : workspace(*other.table_, other.threads_) {}
  workspace& operator=(const workspace& other) { return *this = workspace(other); }
  workspace(workspace&&) noexcept = default;
  workspace& operator=(workspace&&) noexcept = default;

 private:
  friend class any_network;

  workspace(const ingot_table& table, std::size_t threads);

  const ingot_table* table_;
  std::size_t threads_, chunk_rows_;
  ingot_team team_for_one_row_;
  buffer scratch_;           // the kernels'
  buffer inputs_, outputs_;  // a chunk of rows in the network's units
  std::vector<unit> row_units_;
};

}  // namespace ingot
