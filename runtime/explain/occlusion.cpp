// Occlusion (Zeiler and Fergus 2014): what the value loses when a window takes the baseline's values.
#include <algorithm>

#include "explain/edited_rows.hpp"
#include "explain/methods.hpp"

namespace ingot::internal {
namespace {

/// What divides each input's total: overlapping windows are averaged, and a one-hot column's inputs share.
std::vector<double> divisors(const any_network& network, const window_grid& windows) {
  std::vector<double> covers(network.table().input.size);
  for (std::size_t number = 0; number < windows.size(); ++number)
    windows[number].for_each([&](std::size_t i) { ++covers[i]; });
  if (network.table().input.rank == 1)
    for (const auto [first, last] : features_of(network))
      for (std::size_t i = first; i < last; ++i) covers[i] *= static_cast<double>(last - first);
  return covers;
}

/// For each input, the sum of the losses of the windows that cover it.
std::vector<double> total_losses(const question& row) {
  const window_grid& windows = row.asked.windows;
  edited_rows copies(row.kernels, row.explained, row.input, windows.size());
  std::vector<double> losses(row.input.size());

  // Each copy takes a run of neighbouring windows, so that little of it changes from one turn to the next.
  const std::size_t turns = (windows.size() + copies.size() - 1) / copies.size();
  for (std::size_t turn = 0; turn < turns; ++turn) {
    const std::size_t busy = (windows.size() - turn + turns - 1) / turns;
    for (std::size_t copy = 0; copy < busy; ++copy) {
      if (turn > 0) copies.put(copy, windows[copy * turns + turn - 1], row.input);
      copies.put(copy, windows[copy * turns + turn], row.asked.baseline);
    }
    const std::span<const double> values = copies.evaluate(busy);
    for (std::size_t copy = 0; copy < busy; ++copy)
      windows[copy * turns + turn].for_each(
          [&, loss = row.value - values[copy]](std::size_t i) { losses[i] += loss; });
  }
  return losses;
}

}  // namespace

std::vector<attribution> occlusion(questions rows) {
  const std::vector<double> covers = divisors(rows[0].kernels.network(), rows[0].asked.windows);
  std::vector<attribution> shares(rows.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    std::vector<double>& losses = shares[row].values = total_losses(rows[row]);
    std::ranges::transform(losses, covers, losses.begin(), std::divides());
  }
  return shares;
}

}  // namespace ingot::internal
