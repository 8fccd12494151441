#include <algorithm>
#include <cmath>
#include <ingot/data/output_file.hpp>
#include <ingot/explain/explainer.hpp>
#include <ranges>

#include "data/text.hpp"
#include "explain/request.hpp"
#include "tool/data_options.hpp"
#include "tool/explanation_writer.hpp"
#include "tool/outputs.hpp"
#include "tool/weights_options.hpp"

namespace ingot::tool {
namespace {

void append_row(const samples& rows, std::size_t row, std::vector<double>& values) {
  values.resize(values.size() + rows.width());
  rows.copy_rows(row, std::span(values).last(rows.width()));
}

/// Nothing unless all of `text` is numbers between commas.
std::optional<std::vector<double>> parse_numbers(std::string_view text) {
  std::vector<double> numbers;
  for (const auto part : std::views::split(text, ',')) {
    const auto number = io::as_number<double>({part.data(), part.size()});
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

/// What is said of all the rows at the end.
class tally {
 public:
  void add(const attribution& shares) {
    ++rows_;
    if (std::isnan(shares.value)) {
      ++missing_;
    } else if (shares.gap) {
      largest_gap_ = std::max(largest_gap_, shares.gap);
      most_steps_ = std::max(most_steps_, shares.steps);
      incomplete_ += *shares.gap >= accepted_gap ? 1 : 0;
    }
  }

  std::size_t rows() const { return rows_; }

  void report(const explain_options& options, const context& given) const {
    if (missing_ != 0)
      given.note("{} with a missing value got no explanation", io::count_of(missing_, "row"));
    if (!largest_gap_) return;
    const bool is_one = rows_ == 1 && !options.smooth;
    given.note("the {}completeness gap is {:.2f}%{}", is_one ? "" : "largest ", 100 * *largest_gap_,
               most_steps_ == 0 ? "" : fmt::format(", with {}{} steps", is_one ? "" : "up to ", most_steps_));
    if (most_steps_ != 0 && !options.steps && incomplete_ != 0)
      given.note("{} steps could not bring the gap under {:g}% for {}; --steps can give more", most_steps_,
                 100 * accepted_gap, io::count_of(incomplete_, "row"));
  }

 private:
  std::size_t rows_ = 0, missing_ = 0, incomplete_ = 0, most_steps_ = 0;
  std::optional<double> largest_gap_;
};

class explain final : public command {
 public:
  explicit explain(arguments& declared) : data_(declared, data_options::use::targets), weights_(declared) {
    declared.choice<attribution_method>("--method", options_.method, internal::method_names,
                                        "By default ig, Integrated Gradients");
    declared.option("--index", options_.index, "K",
                    "The class or output to explain, from 0; by default the predicted class, or the mean");
    declared.option("--of", name_, "NAME", "The same, by its label or its name in predict's results");
    declared.flag("--probability", options_.probability, "Explain the probability in place of the logit");
    declared.option("--row", row_, "N", "Only this row or image, from 1");
    declared.option("--baseline", baseline_, "FILE|A,B,...",
                    "A row, or one value for all inputs; by default zero as the network sees it");
    declared.option("--steps", options_.steps, "N", "Of ig; by default enough for a gap under 1%, up to 800");
    declared.option("--samples", options_.samples, "N", "Of gradient-shap, shapley and permutation");
    declared.option("--window", options_.window, "C,H,W", "The inputs that are changed together");
    declared.option("--stride", options_.stride, "C,H,W", "Of occlusion's window");
    declared.option("--smooth", copies_, "N", "SmoothGrad: the mean over so many noisy copies");
    declared.option("--noise", noise_, "SIGMA", "Its noise, as the network sees the input");
    declared.flag("--squared", squared_, "Its mean of squares");
    declared.flag("--deletion", deletes_, "Add a deletion curve, which shows how faithful the shares are");
    declared.option("--seed", options_.seed, "N", "Of the methods that sample; by default 0");
    declared.option("--out", out_.path, "FILE",
                    "A .csv, .npy, .png or .svg file; by default CSV on standard output");
  }

  int run(const context& given) override {
    data_.check_not_read(out_.path);
    weights_.check_not_read(out_.path);
    check_not_input(out_.path, baseline_);
    out_.format = format_of(out_.path);
    const any_network network = weights_.open(given);
    complete_options(network);
    explainer explains(network, given.threads);
    if (options_.method == attribution_method::permutation)
      explain_data_set(network, explains, given);
    else
      explain_rows(network, explains, given);
    return success;
  }

 private:
  void complete_options(const any_network& network) {
    if (copies_ || noise_ || squared_)
      options_.smooth = {
          .copies = copies_.value_or(smoothing{}.copies), .noise = noise_, .squared = squared_};
    if (!baseline_.empty()) options_.baseline = read_baseline(network);
    if (row_ == 0U) io::refuse("--row counts from 1");
    if (name_.empty()) return;
    if (options_.index) io::refuse("give --index or --of, not both");
    const std::vector<std::string> names = explainable_names(network);
    options_.index = static_cast<std::size_t>(std::ranges::find(names, name_) - names.begin());
    if (options_.index == names.size())
      io::refuse("--of {} is none of: {}", io::quote(name_), io::quoted_list(names));
  }

  std::vector<double> read_baseline(const any_network& network) const {
    if (auto numbers = parse_numbers(baseline_)) return std::move(*numbers);
    if (!std::filesystem::exists(baseline_))
      io::refuse("--baseline {} is neither a file nor numbers between commas", io::quote(baseline_));
    const input_stream next = data_.with_file(baseline_).stream(network);
    std::vector<double> values;
    while (const input_chunk chunk = next(rows_at_a_time(network.table(), 0)))
      for (std::size_t row = 0; row < chunk.inputs.rows(); ++row) append_row(chunk.inputs, row, values);
    if (values.empty()) io::refuse_file(baseline_, "the baseline has no rows");
    return values;
  }

  /// DATA, or only the row that is asked for or that a picture shows.
  input_stream chosen_rows(const any_network& network, const context& given) const {
    input_stream next = data_.stream(network);
    if (!row_ && out_.format != explanation_format::picture) return next;
    const std::size_t wanted = row_.value_or(1), most = rows_at_a_time(network.table(), 0);
    input_chunk found;
    for (std::size_t read = 0; read < wanted; read += found.inputs.rows()) {
      found = next(std::clamp<std::size_t>(wanted - read - 1, 1, most));
      if (!found) io::refuse_file(data_.file(), "it has {}, so no row {}", io::count_of(read, "row"), wanted);
    }
    if (!row_ && next(1)) given.note("the picture shows the first row; --row chooses another");
    return [found = std::move(found)](std::size_t) mutable { return std::exchange(found, {}); };
  }

  void explain_rows(const any_network& network, explainer& explains, const context& given) const {
    if (deletes_ && options_.baseline.size() > given.table.input.size)
      io::refuse("--deletion takes a baseline of one row");
    const input_stream next = chosen_rows(network, given);
    const auto writer =
        open_explanations(network, out_, internal::name_of(options_.method, internal::method_names), given);
    tally all;
    std::vector<double> values;
    while (const input_chunk chunk = next(rows_at_a_time(given.table, given.table.input.size))) {
      const std::vector<attribution> shares = explains.explain_rows(chunk.inputs, options_);
      for (std::size_t row = 0; row < shares.size(); ++row) {
        values.clear();
        append_row(chunk.inputs, row, values);
        explanation one{values, shares[row], {}, chunk.files.empty() ? "" : chunk.files[row]};
        if (deletes_)
          one.deletion =
              explains.deletion(values, shares[row], {.baseline = options_.baseline, .seed = options_.seed});
        writer->write(one);
        all.add(shares[row]);
      }
    }
    if (all.rows() == 0) io::refuse_file(data_.file(), "it has no rows");
    writer->commit();
    all.report(options_, given);
  }

  /// Every complete row, without targets.
  dataset read_inputs(const any_network& network, const context& given) const {
    const input_stream next = data_.stream(network);
    std::vector<double> values;
    std::size_t missing = 0;
    while (const input_chunk chunk = next(rows_at_a_time(given.table, 0)))
      for (std::size_t row = 0; row < chunk.inputs.rows(); ++row) {
        const std::size_t start = values.size();
        append_row(chunk.inputs, row, values);
        if (std::ranges::none_of(std::span(values).subspan(start), [](double x) { return std::isnan(x); }))
          continue;
        values.resize(start);
        ++missing;
      }
    if (missing != 0) given.note("left out {} with a missing value", io::count_of(missing, "row"));
    return {.inputs = make_samples(std::span<const double>(values), {given.table.input.size})};
  }

  void explain_data_set(const any_network& network, explainer& explains, const context& given) const {
    if (row_ || deletes_)
      io::refuse("permutation is about the whole data set, so it takes no --row or --deletion");
    const dataset data = data_.names_targets() ? data_.read(network, given) : read_inputs(network, given);
    const attribution shares = explains.permutation_importance(data, options_);

    const bool classifies = internal::is_classifier(given.table);
    std::string name = name_of(network, explainable_names(network), shares.explained);
    if (classifies && !options_.index && given.table.output.size > 1)
      name = options_.probability ? "predicted class's probability" : "predicted class's logit";
    const std::string measure =
        data.targets.empty()
            ? "the mean absolute change in " + std::string(classifies ? "the " : "") + name
            : fmt::format("the rise in {} from {:.4g}", classifies ? "cross-entropy" : "the RMSE of " + name,
                          shares.value);
    write_importances(network, out_, shares, measure);
    given.note("importance is {}{}", measure,
               data.targets.empty() ? "; with --target, the rise in error" : "");
  }

  data_options data_;
  weights_options weights_;
  explain_options options_;
  std::string name_, baseline_;
  std::optional<std::size_t> row_, copies_;
  std::optional<double> noise_;
  bool squared_ = false, deletes_ = false;
  destination out_;
};

}  // namespace

std::unique_ptr<command> make_explain(arguments& declared) { return std::make_unique<explain>(declared); }

}  // namespace ingot::tool
