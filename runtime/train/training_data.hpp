#pragma once

#include <ingot/fit.hpp>

#include "train/scaled_rows.hpp"
#include "uncertainty/set_aside.hpp"

namespace ingot::internal {

/// A data set checked, split and scaled for one run. It may point into the data set.
class training_data {
 public:
  training_data(const any_network& network, const dataset& data, const fit_options& options);

  const row_block& training() const { return training_.block; }
  const row_block& validation() const { return validation_.block; }

  const calibration_split& calibration() const { return calibration_; }

  /// Some rows of the data set, with the classes that were found among all of them.
  dataset part_of(const dataset& data, const row_list& rows) const;

  /// What the network's metadata becomes once it is trained on this.
  const metadata& described() const { return described_; }

 private:
  std::optional<dataset> classes_, validation_classes_;
  metadata described_;
  calibration_split calibration_;
  scaled_rows training_, validation_;
};

}  // namespace ingot::internal
