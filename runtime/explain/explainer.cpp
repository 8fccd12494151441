// Carries rows into the network's units, calls a method, and carries its result back.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <deque>
#include <exception>
#include <ingot/explain/explainer.hpp>
#include <ingot/network.hpp>

#include "data/finite.hpp"
#include "data/messages.hpp"
#include "explain/methods.hpp"
#include "network/data_checks.hpp"
#include "network/kernel_calls.hpp"
#include "network/layout.hpp"
#include "network/team.hpp"

namespace ingot {

using namespace internal;

namespace {

template <attribution (*Method)(const question&)>
std::vector<attribution> one_by_one(questions rows) {
  std::vector<attribution> shares(rows.size());
  std::ranges::transform(rows, shares.begin(), Method);
  return shares;
}

batch_method function_of(attribution_method method) {
  switch (method) {
    case attribution_method::ig: return one_by_one<integrated_gradients>;
    case attribution_method::occlusion: return occlusion;
    case attribution_method::saliency: return saliency;
    case attribution_method::gradient_x_input: return gradient_x_input;
    case attribution_method::gradient_shap: return one_by_one<gradient_shap>;
    case attribution_method::deeplift: return deeplift;
    case attribution_method::shapley: return one_by_one<shapley>;
    default: return nullptr;
  }
}

void to_user_units(attribution& shares, unit to_user, bool is_squared) {
  shares.value = to_user.offset + to_user.spread * shares.value;
  if (shares.baseline_value) shares.baseline_value = to_user.offset + to_user.spread * *shares.baseline_value;
  if (to_user.spread == 1) return;
  for (double& share : shares.values) share *= is_squared ? to_user.spread * to_user.spread : to_user.spread;
  for (double& error : shares.standard_errors) error *= to_user.spread;
}

/// A gradient can be finite where the prediction is not, and would then mislead.
void mark_as_missing(attribution& shares) {
  shares.value = NAN;
  std::ranges::fill(shares.values, NAN);
  std::ranges::fill(shares.standard_errors, NAN);
  if (shares.gap) shares.gap = NAN;
}

/// Rows in the network's units, each with its own unit.
class scaled_inputs {
 public:
  template <class Real>
  scaled_inputs(const any_network& network, std::span<const Real> row) : scaled_inputs(network, 1) {
    if (row.size() != size_) detail::refuse_row(row.size(), size_);
    units[0] = scale_inputs(network.scaling(), row.data(), values.data(), size_);
  }

  scaled_inputs(const any_network& network, const samples& rows, std::size_t first, std::size_t last)
      : scaled_inputs(network, last - first) {
    std::vector<double> wide(rows.origins.size());
    for (std::size_t row = 0; row < units.size(); ++row) {
      const float* given = &rows.values[(first + row) * size_];
      for (std::size_t i = 0; i < wide.size(); ++i) wide[i] = rows.origins[i] + given[i];
      units[row] = wide.empty() ? scale_inputs(network.scaling(), given, &values[row * size_], size_)
                                : scale_inputs(network.scaling(), wide.data(), &values[row * size_], size_);
    }
  }

  std::size_t rows() const { return units.size(); }
  std::span<const float> operator[](std::size_t row) const { return {&values[row * size_], size_}; }

  std::vector<float> values;
  std::vector<unit> units;

 private:
  scaled_inputs(const any_network& network, std::size_t rows)
      : values(rows * network.table().input.size), units(rows), size_(network.table().input.size) {}

  std::size_t size_;
};

/// Settles which quantity each row explains, and its values. `at_baseline` is the baseline's results, for a
/// complete method.
void predict(std::span<question> rows, std::span<const float> at_baseline) {
  probe& kernels = rows[0].kernels;
  const ingot_table& table = kernels.table();
  const float* results = kernels.results(rows[0].explained, rows[0].input.data(), rows.size()).data();
  for (question& row : rows) {
    row.explained = row.asked.wanted.of_row({results, table.output.size});
    row.value = value_of(table, row.explained, results);
    if (!at_baseline.empty()) row.baseline_value = value_of(table, row.explained, at_baseline.data());
    results += table.output.size;
  }
}

std::vector<attribution> apply(batch_method method, probe& kernels, const request& asked,
                               std::span<const float> at_baseline, const scaled_inputs& inputs) {
  const ingot_table& table = kernels.table();
  std::vector<question> rows;
  rows.reserve(inputs.rows());
  for (std::size_t row = 0; row < inputs.rows(); ++row)
    rows.push_back(
        {.kernels = kernels, .asked = asked, .input = inputs[row], .explained = asked.wanted.fixed});
  if (!asked.takes_one_pass) predict(rows, at_baseline);
  std::vector<attribution> shares = asked.options.smooth ? smooth_grad(rows, method) : method(rows);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    shares[row].explained = rows[row].explained;
    if (!asked.takes_one_pass) shares[row].value = rows[row].value;
    if (!at_baseline.empty()) shares[row].baseline_value = rows[row].baseline_value;
    shares[row].shape.assign(table.input.extents, table.input.extents + table.input.rank);
  }
  return shares;
}

std::vector<attribution> explain_together(probe& kernels, const request& asked,
                                          std::span<const float> at_baseline, const scaled_inputs& inputs) {
  const batch_method method = function_of(asked.options.method);
  std::vector<attribution> shares = method != nullptr ? apply(method, kernels, asked, at_baseline, inputs)
                                                      : class_activation_maps(kernels, asked, inputs.values);
  for (std::size_t row = 0; row < shares.size(); ++row) {
    to_user_units(shares[row], unit_of(kernels.network(), shares[row].explained, inputs.units[row]),
                  asked.options.smooth && asked.options.smooth->squared);
    if (!std::isfinite(shares[row].value) || !all_finite(inputs[row])) mark_as_missing(shares[row]);
  }
  return shares;
}

}  // namespace

class explainer::state {
 public:
  state(any_network network, std::size_t threads)
      : network_(std::move(network)), threads_(thread_limit(threads)) {}

  template <class Real>
  attribution explain(std::span<const Real> row, const explain_options& options) {
    const request asked(network_, options);
    const scaled_inputs input(network_, row);
    return std::move(explain_together(lone_worker(), asked, begin(asked), input).front());
  }

  std::vector<attribution> explain_rows(const samples& rows, const explain_options& options) {
    const request asked(network_, options);
    if (!rows.empty()) check_row_shape(rows.shape, network_.table().input, "the inputs");
    const std::vector<float> at_baseline = begin(asked);
    std::vector<attribution> shares(rows.rows());
    const std::size_t at_once = rows_at_once(network_.table());
    split_rows(shares.size(), [&](probe& kernels, std::size_t first, std::size_t last) {
      for (; first < last; first += at_once) {
        const scaled_inputs inputs(network_, rows, first, std::min(first + at_once, last));
        std::ranges::move(explain_together(kernels, asked, at_baseline, inputs), &shares[first]);
      }
    });
    return shares;
  }

  attribution permutation_importance(const dataset& data, explain_options options) {
    options.method = attribution_method::permutation;
    const request asked(network_, options);
    check_inputs(network_.table(), data);
    const scaled_inputs inputs(network_, data.inputs, 0, data.rows());
    attribution shares =
        internal::permutation_importance(lone_worker(), asked, data, inputs.values, inputs.units);
    const auto extents = extents_of(network_.table().input);
    shares.shape.assign(extents.begin(), extents.end());
    return shares;
  }

  template <class Real>
  deletion_curve deletion(std::span<const Real> row, const attribution& shares,
                          const deletion_options& options) {
    const ingot_table& table = network_.table();
    require_kernel(table, table.predict, "predict");
    if (shares.explained.index >= table.output.size)
      io::refuse("the attribution is of output {}, which {} does not have", shares.explained.index,
                 table.name);
    const scaled_inputs input(network_, row);
    const unit to_user = unit_of(network_, shares.explained, input.units[0]);
    return internal::deletion(lone_worker(), input[0], to_user, shares, options);
  }

 private:
  /// Readies `count` workers, whose kernels share out the threads.
  void employ(std::size_t count) {
    while (workers_.size() < count) workers_.emplace_back(network_, for_gradients_);
    for (probe& each : workers_) each.set_threads(count == 1 ? threads_ : 1);
  }

  probe& lone_worker() {
    employ(1);
    return workers_.front();
  }

  /// Does what all rows share, and returns the baseline's results if the method is complete.
  std::vector<float> begin(const request& asked) {
    if (asked.options.method == attribution_method::permutation)
      io::refuse("permutation is about a whole data set: call permutation_importance");
    if (uses_gradients(asked.options.method) && for_gradients_.size() == 0)
      for_gradients_ = prepare(network_.table().for_gradients, network_.parameters().flat.data(), threads_);
    if (!is_complete(asked.options.method)) return {};
    const auto results = lone_worker().results(asked.wanted.fixed, asked.baseline.data());
    return {results.begin(), results.end()};
  }

  /// With enough rows, threads take whole rows; otherwise they share each kernel's call.
  template <class Work>
  void split_rows(std::size_t rows, Work work) {
    constexpr double usual_passes = 50;
    constexpr std::size_t fewest_rows_each = 4;
    const double cycles = usual_passes * network_.table().predict.cycles_per_row * static_cast<double>(rows);
    const team threads(rows < fewest_rows_each * threads_ ? 1 : workers_for(cycles, threads_));
    employ(threads.workers());
    std::vector<std::exception_ptr> failures(threads.workers());
    std::atomic<std::size_t> started = 0;
    threads.split(rows, [&](std::size_t first, std::size_t last) {
      const std::size_t number = started++;
      try {
        work(workers_[number], first, last);
      } catch (...) {
        failures[number] = std::current_exception();
      }
    });
    for (const std::exception_ptr& failure : failures)
      if (failure) std::rethrow_exception(failure);
  }

  any_network network_;
  std::size_t threads_;
  buffer for_gradients_;
  std::deque<probe> workers_;
};

explainer::explainer(any_network network, std::size_t threads)
    : state_(std::make_unique<state>(std::move(network), threads)) {}
explainer::explainer(explainer&&) noexcept = default;
explainer& explainer::operator=(explainer&&) noexcept = default;
explainer::~explainer() = default;

attribution explainer::explain(std::span<const float> row, const explain_options& options) {
  return state_->explain(row, options);
}

attribution explainer::explain(std::span<const double> row, const explain_options& options) {
  return state_->explain(row, options);
}

std::vector<attribution> explainer::explain_rows(const samples& rows, const explain_options& options) {
  return state_->explain_rows(rows, options);
}

attribution explainer::permutation_importance(const dataset& data, const explain_options& options) {
  return state_->permutation_importance(data, options);
}

deletion_curve explainer::deletion(std::span<const float> row, const attribution& shares,
                                   const deletion_options& options) {
  return state_->deletion(row, shares, options);
}

deletion_curve explainer::deletion(std::span<const double> row, const attribution& shares,
                                   const deletion_options& options) {
  return state_->deletion(row, shares, options);
}

}  // namespace ingot
