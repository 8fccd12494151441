#pragma once

#include <cstddef>
#include <ingot/any_network.hpp>
#include <ingot/data/dataset.hpp>
#include <ingot/explain/attribution.hpp>
#include <ingot/explain/options.hpp>
#include <initializer_list>
#include <memory>
#include <span>
#include <vector>

namespace ingot {

/// Explains the predictions of a network as it was when this object was made. It keeps its working memory
/// from call to call, and serves one caller at a time. Rows are in the user's units.
class explainer {
 public:
  /// A call uses as many of `threads` as pay; 0 allows one for each core.
  explicit explainer(any_network network, std::size_t threads = 0);
  explainer(explainer&&) noexcept;
  explainer& operator=(explainer&&) noexcept;
  ~explainer();

  attribution explain(std::span<const float> row, const explain_options& options = {});
  attribution explain(std::span<const double> row, const explain_options& options = {});
  attribution explain(std::initializer_list<double> row, const explain_options& options = {}) {
    return explain(std::span(row), options);
  }

  /// What `explain` gives for each row.
  std::vector<attribution> explain_rows(const samples& rows, const explain_options& options = {});

  /// What shuffling each feature among the rows costs. If `data` has targets, that is the rise in a
  /// classifier's cross-entropy or a regression's root mean square error, and `value` is the error with no
  /// shuffling. Otherwise it is the mean absolute change in what is explained. `options.method` is not read.
  attribution permutation_importance(const dataset& data, const explain_options& options = {});

  /// How faithful `shares` is to the prediction for `row`.
  deletion_curve deletion(std::span<const float> row, const attribution& shares,
                          const deletion_options& options = {});
  deletion_curve deletion(std::span<const double> row, const attribution& shares,
                          const deletion_options& options = {});

 private:
  class state;
  std::unique_ptr<state> state_;
};

}  // namespace ingot
