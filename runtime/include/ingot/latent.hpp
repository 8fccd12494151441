// What a network makes of its rows at a tap, such as an autoencoder's code.
#pragma once

#include <cstddef>
#include <ingot/any_network.hpp>
#include <ingot/data/samples.hpp>
#include <ingot/scale_row.hpp>
#include <span>
#include <string_view>
#include <vector>

namespace ingot {

/// The outputs for each row, in the user's units.
samples predict(const any_network& network, const samples& rows);

/// The values at `tap` for each row.
samples encode(const any_network& network, const samples& rows, std::string_view tap = "code");

/// The outputs for each row of values at `tap`. An autoencoder that scales by row has no row here, so its
/// results stay scaled.
samples decode(const any_network& network, const samples& codes, std::string_view tap = "code");

/// A code for each offset: `start`, moved that far along `axis`. Decode them to see what the axis means.
samples walk(std::span<const double> start, std::size_t axis, std::span<const double> offsets);

/// For each point, how many others lie within `radius`. One that is not finite is nobody's neighbour.
std::vector<double> count_neighbours(const samples& points, double radius);

/// Entry k, up to `components`, is the mean squared error of the rows' projection on their first k principal
/// components, which no autoencoder with a code of k and a linear decoder can beat. Unless `by_row` is
/// `none`, each row is first scaled on its own.
std::vector<double> pca_losses(const samples& rows, std::size_t components,
                               scale_method by_row = scale_method::none);

}  // namespace ingot
