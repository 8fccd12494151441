// Carries rows into the network's units, calls a method, and carries its result back.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <deque>
#include <exception>
#include <ingot/explain/explainer.hpp>

#include "data/messages.hpp"
#include "explain/methods.hpp"
#include "network/data_checks.hpp"
#include "network/kernel_calls.hpp"
#include "network/layout.hpp"
#include "network/state_dict.hpp"
#include "network/team.hpp"

namespace ingot {

using namespace internal;

namespace {

auto function_of(attribution_method method) -> attribution (*)(const question&) {
  switch (method) {
    case attribution_method::ig: return integrated_gradients;
    case attribution_method::occlusion: return occlusion;
    case attribution_method::saliency: return saliency;
    case attribution_method::gradient_x_input: return gradient_x_input;
    case attribution_method::gradient_shap: return gradient_shap;
    case attribution_method::deeplift: return deeplift;
    case attribution_method::shapley: return shapley;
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

/// One thread's kernels and memory.
class worker {
 public:
  worker(const any_network& network, const buffer& for_gradients)
      : kernels(network, for_gradients), input(network.table().input.size) {}

  /// Scales a row into `input`, and returns its own unit.
  template <class Real>
  unit take(std::span<const Real> row) {
    if (row.size() != input.size())
      io::refuse("the row holds {} values, but the model takes {}", row.size(), input.size());
    return scale_inputs(kernels.network().scaling(), row.data(), input.data(), input.size());
  }

  unit take(const samples& rows, std::size_t row) {
    if (rows.origins.empty()) return take(std::span(rows.values).subspan(row * input.size(), input.size()));
    wide_row_.resize(input.size());
    for (std::size_t column = 0; column < input.size(); ++column) wide_row_[column] = rows.at(row, column);
    return take(std::span<const double>(wide_row_));
  }

  /// Explains the row last taken. `at_baseline` is the baseline's results, for a complete method.
  attribution explain(const request& asked, std::span<const float> at_baseline, unit of_row) {
    const auto method = function_of(asked.options.method);
    attribution shares =
        method != nullptr ? apply(method, asked, at_baseline) : class_activation_map(kernels, asked, input);
    to_user_units(shares, unit_of(kernels.network(), shares.explained, of_row),
                  asked.options.smooth && asked.options.smooth->squared);
    if (!std::isfinite(shares.value) || !all_finite(input)) mark_as_missing(shares);
    return shares;
  }

  probe kernels;
  std::vector<float> input;

 private:
  attribution apply(attribution (*method)(const question&), const request& asked,
                    std::span<const float> at_baseline) {
    const ingot_table& table = kernels.table();
    const std::span<const float> results = kernels.results(asked.wanted.fixed, input.data());
    const quantity explained = asked.wanted.of_row(results);
    const question row{
        .kernels = kernels,
        .asked = asked,
        .input = input,
        .explained = explained,
        .value = value_of(table, explained, results.data()),
        .baseline_value = at_baseline.empty() ? 0 : value_of(table, explained, at_baseline.data())};
    attribution shares = asked.options.smooth ? smooth_grad(row, method) : method(row);
    shares.explained = explained;
    shares.value = row.value;
    if (!at_baseline.empty()) shares.baseline_value = row.baseline_value;
    shares.shape.assign(table.input.extents, table.input.extents + table.input.rank);
    return shares;
  }

  std::vector<double> wide_row_;
};

}  // namespace

class explainer::state {
 public:
  state(any_network network, std::size_t threads)
      : network_(std::move(network)), threads_(thread_limit(threads)) {}

  template <class Real>
  attribution explain(std::span<const Real> row, const explain_options& options) {
    const request asked(network_, options);
    const unit of_row = lone_worker().take(row);
    return lone_worker().explain(asked, begin(asked), of_row);
  }

  std::vector<attribution> explain_rows(const samples& rows, const explain_options& options) {
    const request asked(network_, options);
    if (!rows.empty()) check_row_shape(rows.shape, network_.table().input, "the inputs");
    const std::vector<float> at_baseline = begin(asked);
    std::vector<attribution> shares(rows.rows());
    for_rows(shares.size(), [&](worker& own, std::size_t row) {
      shares[row] = own.explain(asked, at_baseline, own.take(rows, row));
    });
    return shares;
  }

  attribution permutation_importance(const dataset& data, explain_options options) {
    options.method = attribution_method::permutation;
    const request asked(network_, options);
    check_inputs(network_.table(), data);
    worker& own = lone_worker();
    std::vector<float> inputs;
    inputs.reserve(data.inputs.values.size());
    std::vector<unit> row_units(data.rows());
    for (std::size_t row = 0; row < row_units.size(); ++row) {
      row_units[row] = own.take(data.inputs, row);
      inputs.insert(inputs.end(), own.input.begin(), own.input.end());
    }
    attribution shares = internal::permutation_importance(own.kernels, asked, data, inputs, row_units);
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
    worker& own = lone_worker();
    const unit to_user = unit_of(network_, shares.explained, own.take(row));
    return internal::deletion(own.kernels, own.input, to_user, shares, options);
  }

 private:
  /// Readies `count` workers, whose kernels share out the threads.
  void employ(std::size_t count) {
    while (workers_.size() < count) workers_.emplace_back(network_, for_gradients_);
    for (worker& each : workers_) each.kernels.set_threads(count == 1 ? threads_ : 1);
  }

  worker& lone_worker() {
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
    const auto results = lone_worker().kernels.results(asked.wanted.fixed, asked.baseline.data());
    return {results.begin(), results.end()};
  }

  /// With enough rows, threads take whole rows; otherwise they share each kernel's call.
  template <class Work>
  void for_rows(std::size_t rows, Work work) {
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
        for (std::size_t row = first; row < last; ++row) work(workers_[number], row);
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
  std::deque<worker> workers_;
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
