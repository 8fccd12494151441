// One wild target outweighs all the others in a likelihood. As a validation row it would pick the first
// weights, whose sigma is the widest, and as a training row it would widen the sigma of its neighbours.
#pragma once

#include "uncertainty/set_aside.hpp"

namespace ingot::internal {

/// Those of `rows`, in their order, with a target over 8 standard deviations from the mean; round a black
/// box, an error that far from the mean error. None unless the loss is a likelihood of numbers.
row_list find_outliers(const ingot_table& table, const dataset& data, const row_list& rows);

/// The optimiser of `options`, which clips if there are outliers and neither a rate nor a norm was given.
optimizer choose_optimizer(const fit_options& options, std::size_t outliers);

}  // namespace ingot::internal
