#include <ingot/data/output_file.hpp>
#include <ingot/fit.hpp>
#include <ingot/plot/network.hpp>
#include <ingot/uncertainty/ensemble.hpp>

#include "data/text.hpp"
#include "tool/data_options.hpp"
#include "tool/progress_display.hpp"
#include "tool/weights_options.hpp"
#include "train/stepper.hpp"

namespace ingot::tool {
namespace {

using namespace internal;
namespace fs = std::filesystem;

plot::figure loss_curves(const std::vector<fit_report>& reports, const any_network& network) {
  constexpr std::size_t most_drawn = 12;
  plot::figure drawing;
  for (std::size_t member = 0; member < std::min(reports.size(), most_drawn); ++member) {
    drawing.panels.push_back(plot::loss_curves(network, reports[member]));
    if (reports.size() > 1) drawing.panels.back().title += fmt::format(", member {}", member);
  }
  return drawing;
}

class train final : public command {
 public:
  explicit train(arguments& declared) : data_(declared, data_options::use::training), imported_(declared) {
    declared.required("--out", out_, "Where to save the weights");
    declared.option("--init", init_, "FILE", "Start from these weights, and keep their scaling");
    declared.flag("--new-head", new_head_, "Take all but the last layer from --init");

    declared.option("--epochs", options_.epochs, "N", "The most passes over the data");
    declared.option("--steps", options_.steps, "N", "The most steps");
    declared.option("--batch", batch_, "N|all", "The rows in a step");
    declared.choice<update_rule>("--optimizer", options_.optimizer.rule, rule_names, "By default adam");
    declared.option("--rate", options_.rate, "R", "The learning rate");
    declared.option("--momentum", options_.optimizer.momentum, "M", "For sgd");
    declared.option("--weight-decay", options_.optimizer.weight_decay, "D",
                    "By default 0.01 for adamw, else 0");
    declared.option("--clip", options_.optimizer.clip, "NORM", "The largest norm of a step's gradient");
    declared.choice<schedule>("--schedule", options_.schedule, schedule_names, "How the rate falls");
    declared.option("--decay", options_.decay, "FACTOR", "For the step schedule; by default 0.1");
    declared.option("--decay-epochs", options_.decay_epochs, "N",
                    "Between decays; by default a third of the run");

    declared.choice<scale_method>("--scale", options_.scale, scale_names, "By default standard");
    declared.flag("--scale-by-row", options_.scale_by_row, "Scale each row of inputs on its own");
    declared.option("--validation", validation_, "FRACTION|FILE",
                    "The rows that pick the best weights; by default 0.1");
    declared.option("--validation-target", validation_target_, "FILE", "The targets of a validation array");
    declared.flag("--validation-last", options_.validate_on_last_rows,
                  "Validate on the last rows, for data in time order");
    declared.option("--patience", options_.patience, "N", "Stop after so many checks with no new best");

    declared.option("--calibration", options_.calibration, "FRACTION",
                    "The rows set aside for intervals and probabilities; by default about 0.1");
    declared.flag("--keep-outliers", options_.keep_outliers,
                  "Keep the few rows whose target is far from all others");
    declared.option("--ensemble", members_, "N",
                    "Train so many networks side by side, and keep them in one file");

    declared.option("--seed", options_.seed, "N",
                    "Of the first weights, the split, the shuffles and dropout");
    declared.option("--checkpoint", options_.checkpoint, "FILE",
                    "By default the output's name and .checkpoint");
    declared.flag("--resume", options_.resume, "Go on from the checkpoint, if there is one");
    declared.option("--plot", plot_, "FILE", "Draw the loss curves as .png or .svg");
  }

  int run(const context& given) override {
    check_trainable(given.table);
    complete_options(given);
    const bool removes_checkpoint = choose_checkpoint(given);
    if (given.leads()) check_outputs();

    any_ensemble ensemble = first_networks(given);
    const any_network& network = ensemble.members().front();
    const dataset data = data_.read(network, given);
    dataset validation;
    if (!validation_file_.empty()) {
      validation = data_.read_like(network, data.schema, validation_file_, validation_target_, given);
      options_.validation_data = &validation;
    }
    // A member that has finished must not start again when the others resume.
    if (ensemble.size() > 1) options_.checkpoint_at_end = true;
    const std::vector<fit_report> reports = fit_with_progress(ensemble, data, given);
    if (!given.leads()) return success;

    ensemble.save(out_);
    for (std::size_t member = 0; removes_checkpoint && member < ensemble.size(); ++member)
      fs::remove(member_checkpoint(options_.checkpoint, member));
    if (const std::size_t rows = reports.front().outliers.size(); rows != 0)
      given.note("left out {} with a target far from all the others; --keep-outliers trains on every row",
                 io::count_of(rows, "row"));
    print(reports);
    if (!plot_.empty()) plot::save(plot_, loss_curves(reports, ensemble.members().front()));
    return success;
  }

 private:
  void complete_options(const context& given) {
    options_.threads = given.threads;
    options_.group = given.group;
    if (!batch_.empty()) {
      options_.batch = batch_ == "all" ? all_rows : io::as_number<std::size_t>(batch_);
      if (!options_.batch) io::refuse("--batch is a number of rows or 'all', not {}", io::quote(batch_));
    }
    options_.validation = io::as_number<double>(validation_);
    if (!options_.validation) validation_file_ = validation_;
    if (!validation_file_.empty() && !fs::exists(validation_file_))
      io::refuse("--validation is a fraction or a file, but {} is neither", io::quote(validation_));
    if (!validation_target_.empty() && validation_file_.empty())
      io::refuse("--validation-target needs --validation FILE");
    if (new_head_ && init_.empty()) io::refuse("--new-head needs --init");
    if (imported_.gives_scaling() && (options_.scale || options_.scale_by_row))
      io::refuse("give either --scale or the means and deviations, not both");
  }

  /// With none named, a checkpoint beside the output stands by for Ctrl-C and for long runs. Returns
  /// whether it is this run's to remove at the end.
  bool choose_checkpoint(const context& given) {
    const bool is_implied = options_.checkpoint.empty();
    if (is_implied) {
      if (fs::exists(out_) && (!fs::is_regular_file(out_) || out_.string().starts_with("/dev/")))
        return false;
      options_.checkpoint = fs::path(out_) += ".checkpoint";
      options_.checkpoint_at_end = false;
      options_.checkpoint_seconds = 60;
    }
    const bool exists = fs::exists(options_.checkpoint);
    if (options_.resume != exists)
      given.note("starting from the beginning, as {}",
                 exists ? fmt::format("--resume was not given to go on from {}", options_.checkpoint.string())
                        : fmt::format("there is no checkpoint {} yet", options_.checkpoint.string()));
    return is_implied && (options_.resume || !exists);
  }

  void check_outputs() const {
    std::vector<fs::path> earlier;
    for (const fs::path& output : {out_, options_.checkpoint, plot_}) {
      if (output.empty() && !earlier.empty()) continue;
      check_writable(output);
      data_.check_not_read(output);
      for (const fs::path& input : {validation_file_, validation_target_, imported_.labels_file()})
        check_not_input(output, input);
      if (!earlier.empty()) check_not_input(output, init_);  // only the weights may replace it
      const fs::path place = fs::weakly_canonical(fs::absolute(output));
      if (std::ranges::find(earlier, place) != earlier.end())
        io::refuse("two outputs are both {}", output.string());
      earlier.push_back(place);
    }
    if (!plot_.empty()) plot::check_can_save(plot_);
  }

  any_ensemble first_networks(const context& given) const {
    any_ensemble ensemble(given.table, members_.value_or(1), options_.seed);
    if (!init_.empty()) {
      std::vector<any_network> members(ensemble.members().begin(), ensemble.members().end());
      if (new_head_) {
        for (any_network& member : members) member.load_all_but_head(init_);
      } else {
        const any_ensemble stored(given.table, init_);
        if (stored.size() > 1 && members_.value_or(stored.size()) != stored.size())
          io::refuse("--ensemble is {}, but {} holds {} networks", *members_, init_.string(), stored.size());
        members.assign(stored.members().begin(), stored.members().end());
        members.resize(members_.value_or(stored.size()), stored.members().front());
      }
      ensemble = any_ensemble(std::move(members));
    }
    imported_.apply(ensemble, init_, given);
    return ensemble;
  }

  std::vector<fit_report> fit_with_progress(any_ensemble& ensemble, const dataset& data,
                                            const context& given) {
    if (!given.leads()) return fit(ensemble, data, options_);
    progress_display display;
    fit_options shown = options_;
    shown.on_progress = [&](const progress& point) { display.show(point); };
    if (ensemble.size() == 1)
      shown.callback = [&](const progress& point) {
        display.show(point);
        return true;
      };
    return fit(ensemble, data, shown);
  }

  void print(const std::vector<fit_report>& reports) const {
    for (std::size_t member = 0; member < reports.size(); ++member) {
      const fit_report& report = reports[member];
      const bool is_alone = reports.size() == 1;
      fmt::print(
          "{} on {} for {}{}.\n", is_alone ? "Trained" : fmt::format("Member {} trained", member),
          io::count_of(report.training_rows, "row"), io::count_of(report.steps, "step"),
          report.stopped == stop_reason::no_improvement ? ", until the validation loss stopped falling" : "");
      const std::string which = report.validation_rows == 0
                                    ? "the last weights"
                                    : fmt::format("the weights of step {}, the best on {}", report.kept.step,
                                                  io::count_of(report.validation_rows, "validation row"));
      fmt::print("{} {} ({}).\n", is_alone ? fmt::format("Saved {} with", out_.string()) : "  It keeps",
                 which, describe_losses(report.kept));
    }
    if (reports.size() > 1) fmt::print("Saved {} with {} members.\n", out_.string(), reports.size());
    if (const std::size_t rows = reports.front().calibration_rows; rows != 0)
      fmt::print("Calibrated on {} that training did not see.\n", io::count_of(rows, "row"));
  }

  data_options data_;
  import_options imported_;
  fit_options options_;
  fs::path out_, init_, plot_, validation_file_, validation_target_;
  std::string batch_, validation_;
  std::optional<std::size_t> members_;
  bool new_head_ = false;
};

}  // namespace

std::unique_ptr<command> make_train(arguments& declared) { return std::make_unique<train>(declared); }

}  // namespace ingot::tool
