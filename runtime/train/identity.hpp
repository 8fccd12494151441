#pragma once

#include <ingot/data/safetensors.hpp>
#include <ingot/fit.hpp>

#include "train/plan.hpp"
#include "train/stepper.hpp"
#include "train/training_data.hpp"

namespace ingot::internal {

/// What must be equal for two runs to be one, by name: the settings, and checksums of the layers and the
/// data.
string_map identify_run(const ingot_table& table, const training_data& data, const plan& planned,
                        const fit_options& options);

/// Throws in every process unless all are at the same point of the same run, with the same kernels.
void check_group_agrees(process_group& group, const ingot_table& table, const string_map& identity,
                        const plan& planned, const step_state& steps);

}  // namespace ingot::internal
