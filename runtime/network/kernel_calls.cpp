#include "network/kernel_calls.hpp"

#include <algorithm>

#include "data/messages.hpp"
#include "network/team.hpp"

namespace ingot::internal {

void require_kernel(const ingot_table& table, const ingot_kernel& kernel, std::string_view group) {
  if (kernel.run == nullptr)
    io::refuse("{} was built without its '{}' kernels: add that word to KERNELS in ingot_add_kernels",
               table.name, group);
}

buffer prepare(const ingot_preparation& preparation, const float* parameters, std::size_t threads) {
  const ingot_kernel& kernel = preparation.prepare;
  buffer prepared(preparation.size);
  if (kernel.run == nullptr) return prepared;
  // Worth starting threads for only if it takes far longer than starting them.
  constexpr double cycles_to_start_a_thread = 2e6;
  const team workers(workers_for(static_cast<double>(preparation.size), threads, cycles_to_start_a_thread));
  buffer scratch = buffer::of_bytes(kernel.workspace_size(1, workers.workers()));
  ingot_call call{};
  call.rows = 1;
  call.parameters = parameters;
  call.output = prepared.data();
  call.workspace = scratch.data();
  call.team = workers.handle();
  kernel.run(&call);
  return prepared;
}

std::size_t chunk_rows_for(const ingot_table& table) {
  constexpr std::size_t floats_in_cache = 200'000;
  constexpr std::size_t whole_tiles = 240;  // a multiple of the usual tile heights
  const std::size_t rows = floats_in_cache / (table.input.size + table.output.size);
  if (rows < whole_tiles) return std::max<std::size_t>(rows / 16 * 16, 16);
  return std::min<std::size_t>(rows / whole_tiles, 16) * whole_tiles;
}

std::size_t workspace_bytes(const ingot_kernel& kernel, std::size_t rows, std::size_t threads) {
  if (kernel.run == nullptr) return 0;
  return kernel.workspace_size(rows, team_for(kernel, rows, threads).workers());
}

std::size_t count_rows(std::size_t size, std::size_t width, std::string_view what) {
  if (size == width) return 1;  // spares a control loop the division
  if (size % width != 0)
    io::refuse("the {} hold {} values, which do not make whole rows of {}", what, size, width);
  return size / width;
}

void check_rows(std::size_t size, std::size_t rows, std::size_t width, std::string_view what) {
  if (size != rows * width)
    io::refuse("the {} hold {} values, but {} rows of {} need {}", what, size, rows, width, rows * width);
}

}  // namespace ingot::internal
