#pragma once

#include <cstddef>
#include <ingot/uncertainty/calibrate_row.hpp>

namespace ingot::internal {

/// Replaces the cotangents of `calibrate_logits`'s outputs with those of its logits. `scratch` has `size`
/// floats too.
void pull_back_calibration(const calibration_view& calibration, const float* logits, float* cotangents,
                           float* scratch, std::size_t size);

}  // namespace ingot::internal
