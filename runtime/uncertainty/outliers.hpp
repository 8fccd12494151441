// One wild target outweighs all the others: it sets their scale, widens the sigma of its neighbours, and as a
// validation row picks the first weights. So few rows can teach nothing in return.
#pragma once

#include "uncertainty/set_aside.hpp"

namespace ingot::internal {

/// The rows that `fit` leaves out, in rising order: a handful whose target is over ten times as far from the
/// median as any other row's. Round a black box, its errors count in place of the targets.
row_list find_outliers(const ingot_table& table, const dataset& data, const fit_options& options);

}  // namespace ingot::internal
