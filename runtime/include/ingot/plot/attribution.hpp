#pragma once

#include <ingot/any_network.hpp>
#include <ingot/explain/attribution.hpp>
#include <ingot/plot/figure.hpp>
#include <optional>
#include <span>

namespace ingot::plot {

/// A heat map over an image, a series' shares as lines, or bars for a table's largest shares. `row` is what
/// was explained; if it is empty, as for a data set's importances, the shares are drawn alone.
panel attribution_panel(const any_network& network, std::span<const double> row, const attribution& shares);
panel attribution_panel(const any_network& network, std::span<const float> row, const attribution& shares);

/// The row itself, to stand above its shares. Nothing unless the input is a series.
std::optional<panel> series_panel(const any_network& network, std::span<const double> row);

panel deletion_panel(const deletion_curve& curve);

}  // namespace ingot::plot
