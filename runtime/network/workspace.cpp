#include <algorithm>
#include <ingot/any_network.hpp>
#include <ingot/workspace.hpp>

#include "network/kernel_calls.hpp"
#include "network/layout.hpp"
#include "network/team.hpp"

namespace ingot {

using namespace internal;

workspace::workspace(const any_network& network, std::size_t threads) : workspace(network.table(), threads) {}

workspace::workspace(const ingot_table& table, std::size_t threads)
    : table_(&table),
      threads_(thread_limit(threads)),
      chunk_rows_(chunk_rows_for(table)),
      team_for_one_row_(team_for(table.predict, 1, threads_).value()),
      row_units_(chunk_rows_) {
  std::size_t bytes = workspace_bytes(table.predict, chunk_rows_, threads_);
  std::size_t widest_result = table.output.size;
  for (const ingot_tap& tap : taps_of(table)) {
    bytes = std::max({bytes, workspace_bytes(tap.until, chunk_rows_, threads_),
                      workspace_bytes(tap.from, chunk_rows_, threads_)});
    widest_result = std::max(widest_result, tap.shape.size);
  }
  scratch_ = buffer::of_bytes(bytes);
  inputs_ = buffer(chunk_rows_ * table.input.size);
  outputs_ = buffer(std::max(chunk_rows_ * table.output.size, widest_result));
}

}  // namespace ingot
