#pragma once

#include <ingot/table.h>

#include <ingot/metadata.hpp>

namespace ingot::internal {

/// Throws unless the calibration and the ranges have the sizes and values that predictions rely on.
void check_uncertainty(const ingot_table& table, const metadata& described);

}  // namespace ingot::internal
