// Pictures of a network and of its training. Each is a plain value, to retitle or add to.
#pragma once

#include <ingot/any_network.hpp>
#include <ingot/data/dataset.hpp>
#include <ingot/fit.hpp>
#include <ingot/plot/figure.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace ingot::plot {

/// The training loss by epoch, for a panel that compares runs.
line loss_curve(const fit_report& report, std::string label);

/// The training loss and, if the run had them, the validation loss and the check that was kept.
panel loss_curves(const any_network& network, const fit_report& report);

/// The rows of `data` by class, over what a classifier of two inputs and two classes says round them.
panel decision_boundary(const any_network& network, const dataset& data,
                        const std::vector<std::string>& labels);

/// The rows of `data` by class, at a tap of two or three units.
panel hidden_space(const any_network& network, const dataset& data, std::string_view tap,
                   const std::vector<std::string>& labels);

/// A point for each row of two or three values.
points scatter(const samples& rows);

}  // namespace ingot::plot
