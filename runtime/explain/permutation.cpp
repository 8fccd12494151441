// Permutation importance (Breiman 2001): what is lost when one feature is shuffled among a data set's rows.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "data/messages.hpp"
#include "explain/estimate.hpp"
#include "explain/methods.hpp"
#include "network/data_checks.hpp"
#include "network/random.hpp"

namespace ingot::internal {
namespace {

/// A mean over rows of something that each row's results give.
struct measure {
  std::function<double(std::size_t row, const float* results)> of_row;
  bool takes_root = false;
};

double softmax_entropy(std::span<const float> logits, float label) {
  return detail::log_sum_exp(logits.data(), logits.size()) - logits[static_cast<std::size_t>(label)];
}

double sigmoid_entropy(std::span<const float> logits, const float* targets) {
  double total = 0;
  for (const double logit : logits)
    total += std::max(logit, 0.0) - logit * *targets++ + std::log1p(std::exp(-std::abs(logit)));
  return total / static_cast<double>(logits.size());
}

measure cross_entropy(const any_network& network, const request& asked, const dataset& data) {
  const ingot_table& table = network.table();
  if (asked.options.index || asked.options.probability)
    io::refuse("with targets, permutation measures the cross-entropy, so it takes no choice of output");
  const bool is_softmax = table.head.kind == INGOT_HEAD_SOFTMAX;
  const std::size_t size = table.output.size;
  check_part(data.targets, data.rows(), is_softmax ? 1 : size, "target");

  dataset labelled{.targets = data.targets, .schema = data.schema};
  if (is_softmax)
    make_classes(labelled, size);
  else if (auto classes = as_classes(table, data))
    labelled = std::move(*classes);
  const auto theirs = labelled.schema.class_labels(), ours = network.metadata().columns.class_labels();
  if (!theirs.empty() && !ours.empty() && !std::ranges::equal(theirs, ours))
    io::refuse("the data's classes are {}, but the network's are {}", io::quoted_list(theirs),
               io::quoted_list(ours));

  return {[=, targets = std::move(labelled.targets.values)](std::size_t row, const float* logits) {
    return is_softmax ? softmax_entropy({logits, size}, targets[row])
                      : sigmoid_entropy({logits, size}, &targets[row * size]);
  }};
}

/// The target that `explained` predicts.
std::size_t target_of(const ingot_table& table, quantity explained) {
  const ingot_head_kind head = table.head.kind;
  if (table.black_box_size == 0) {
    if (explained.of == quantity::kind::mixture_mean || head == INGOT_HEAD_QUANTILES) return 0;
    if (head != INGOT_HEAD_MIXTURE && head != INGOT_HEAD_LAPLACE_MIXTURE &&
        explained.index < table.head.targets)
      return explained.index;
  }
  io::refuse("output {} of {} does not predict a target: leave the targets out to measure how it changes",
             explained.index, table.name);
}

class scorer {
 public:
  scorer(probe& kernels, const request& asked, const dataset& data, std::span<const float> inputs,
         std::span<const unit> row_units)
      : kernels_(kernels), reads_(asked.wanted.fixed), inputs_(inputs), row_units_(row_units) {
    if (data.targets.empty())
      measure_ = absolute_change(asked.wanted);
    else if (is_classifier(kernels.table()))
      measure_ = cross_entropy(kernels.network(), asked, data);
    else
      measure_ = squared_error(data);
  }

  double unshuffled() { return score(copy_row()); }

  /// Each row takes its values in `part` from the row that `donors` names.
  double shuffled(const window& part, std::span<const std::size_t> donors) {
    const std::size_t size = kernels_.table().input.size;
    return score([&, copy = copy_row()](std::size_t row, float* input) {
      copy(row, input);
      part.for_each([&](std::size_t i) { input[i] = inputs_[donors[row] * size + i]; });
    });
  }

 private:
  probe::row_source copy_row() const {
    return [this, size = kernels_.table().input.size](std::size_t row, float* input) {
      std::copy_n(&inputs_[row * size], size, input);
    };
  }

  double score(const probe::row_source& source) {
    double total = 0;
    kernels_.for_results(reads_, row_units_.size(), source, [&](std::size_t row, const float* results) {
      total += measure_.of_row(row, results);
    });
    const double mean = total / static_cast<double>(row_units_.size());
    return measure_.takes_root ? std::sqrt(mean) : mean;
  }

  double in_user_units(quantity explained, std::size_t row, const float* results) const {
    const auto [offset, spread] = unit_of(kernels_.network(), explained, row_units_[row]);
    return offset + spread * value_of(kernels_.table(), explained, results);
  }

  measure absolute_change(const wanted_quantity& wanted) {
    std::vector<std::pair<quantity, double>> before(row_units_.size());
    kernels_.for_results(reads_, before.size(), copy_row(), [&](std::size_t row, const float* results) {
      const quantity explained = wanted.of_row({results, kernels_.table().output.size});
      before[row] = {explained, in_user_units(explained, row, results)};
    });
    return {[this, before = std::move(before)](std::size_t row, const float* results) {
      return std::abs(in_user_units(before[row].first, row, results) - before[row].second);
    }};
  }

  measure squared_error(const dataset& data) const {
    const std::size_t column = target_of(kernels_.table(), reads_);
    check_target_is_numbers(data);
    check_part(data.targets, data.rows(), kernels_.table().head.targets, "target");
    return {.of_row =
                [this, &data, column](std::size_t row, const float* results) {
                  return std::pow(in_user_units(reads_, row, results) - data.targets.at(row, column), 2);
                },
            .takes_root = true};
  }

  probe& kernels_;
  quantity reads_;
  std::span<const float> inputs_;
  std::span<const unit> row_units_;
  measure measure_;
};

}  // namespace

attribution permutation_importance(probe& kernels, const request& asked, const dataset& data,
                                   std::span<const float> inputs, std::span<const unit> row_units) {
  if (data.rows() < 2) io::refuse("permutation shuffles features among rows, so it needs more than one");
  scorer scores(kernels, asked, data, inputs, row_units);
  const double unshuffled = scores.unshuffled();

  std::vector<estimate> rises(asked.windows.size());
  std::vector<std::size_t> donors(data.rows());
  std::iota(donors.begin(), donors.end(), 0);
  random_stream random(asked.options.seed, purpose::order);
  for (std::size_t sample = 0; sample < asked.samples; ++sample) {
    random.shuffle(std::span(donors));
    for (std::size_t number = 0; number < rises.size(); ++number)
      rises[number].add(scores.shuffled(asked.windows[number], donors) - unshuffled);
  }

  attribution shares = shared_out(rises, asked.windows, kernels.table().input.size);
  shares.explained = asked.wanted.fixed;
  shares.value = unshuffled;
  return shares;
}

}  // namespace ingot::internal
