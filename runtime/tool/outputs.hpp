// What a network's outputs are called, and how they are computed for rows read from a file.
#pragma once

#include <cstddef>
#include <ingot/any_network.hpp>
#include <ingot/data/samples.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "network/roles.hpp"

namespace ingot::tool {

using internal::output_classes;

/// The classes' names, or their numbers if they have none. Empty unless the network is a classifier.
std::vector<std::string> class_names(const any_network& network);
/// The same for so many classes, which may be a black box's.
std::vector<std::string> class_names(const any_network& network, std::size_t classes);

/// The likeliest class.
std::size_t predicted_class(std::span<const double> outputs);

/// `stem`, or `stem_0`, `stem_1` and so on.
std::vector<std::string> numbered(std::string_view stem, std::size_t count);

/// A name for each of the head's targets, and for each output.
std::vector<std::string> target_names(const any_network& network);
std::vector<std::string> output_names(const any_network& network);

/// Such as "mass_q0.1".
std::string quantile_name(std::string_view target, double level);

/// How many rows to read and predict at a time.
std::size_t rows_at_a_time(const ingot_table& table, std::size_t output_width);

/// The rows' outputs, or their values at `tap`. Doubles keep the digits of values far from zero.
std::vector<double> predict_rows(any_network& network, const samples& inputs, std::string_view tap = {});

}  // namespace ingot::tool
