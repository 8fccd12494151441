#include <algorithm>
#include <atomic>
#include <exception>
#include <ingot/uncertainty/calibrate.hpp>
#include <mutex>

#include "data/messages.hpp"
#include "network/team.hpp"
#include "train/stepper.hpp"
#include "train/training_data.hpp"

namespace ingot {

using namespace internal;

namespace {

/// The members' runs, which threads take in turn.
class runs {
 public:
  runs(std::span<const any_network> members, const metadata& shared, const dataset& data,
       const fit_options& options)
      : members_(members.begin(), members.end()),
        data_(data),
        options_(options),
        reports_(members.size()),
        steps_done_(members.size()) {
    for (any_network& member : members_) member.set_metadata(shared);
  }

  std::vector<fit_report> train() {
    // Processes must take the members in one order, and share each member's batches already.
    const bool in_turn = options_.group != nullptr;
    const team workers(in_turn ? 1 : std::min(thread_limit(options_.threads), members_.size()));
    std::atomic<std::size_t> next = 0;
    workers.split(workers.workers(), [&](std::size_t, std::size_t) {
      for (std::size_t member = next++; member < members_.size() && !has_failed(); member = next++)
        run(member);
    });
    if (failure_) std::rethrow_exception(failure_);
    return std::move(reports_);
  }

  std::vector<any_network> take_members() { return std::move(members_); }

 private:
  bool has_failed() {
    const std::scoped_lock lock(mutex_);
    return failure_ != nullptr;
  }

  void run(std::size_t member) noexcept {
    try {
      reports_[member] = fit(members_[member], data_, options_of(member));
      const std::scoped_lock lock(mutex_);
      steps_done_[member] = reports_[member].kept.steps;
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
    }
  }

  fit_options options_of(std::size_t member) {
    fit_options own = options_;
    own.scale.reset();  // the shared scaling is settled
    own.scale_by_row = false;
    own.calibration = 0;
    own.keep_outliers = true;  // they are gone already
    own.seed = member_seed(options_.seed, member);
    if (options_.group == nullptr) own.threads = 1;
    if (!own.checkpoint.empty()) own.checkpoint = member_checkpoint(own.checkpoint, member);
    own.callback = [this](const progress& point) {
      const std::scoped_lock lock(mutex_);
      // After a signal the others must go on to notice it, and write their checkpoints.
      if (failure_ && options_.checkpoint.empty()) return false;
      return !options_.callback || options_.callback(point);
    };
    if (options_.on_progress)
      own.on_progress = [this, member](const progress& point) { show(member, point); };
    return own;
  }

  void show(std::size_t member, progress point) {
    const std::scoped_lock lock(mutex_);
    steps_done_[member] = point.step;
    point.step = 0;
    for (const std::size_t steps : steps_done_) point.step += steps;
    point.steps *= members_.size();
    options_.on_progress(point);
  }

  std::vector<any_network> members_;
  const dataset& data_;
  const fit_options& options_;
  std::vector<fit_report> reports_;
  std::mutex mutex_;  // guards the next two, and the user's callbacks
  std::vector<std::size_t> steps_done_;
  std::exception_ptr failure_;
};

/// What the members share. Their scaling is that which one network would get.
struct common_data {
  common_data(const any_network& first, const dataset& data, const fit_options& options) {
    const training_data whole(first, data, options);
    described = whole.described();
    outliers = whole.calibration().outliers;
    if (whole.calibration().fitted.size() == data.rows()) return;
    fitted = whole.part_of(data, whole.calibration().fitted);
    set_aside = whole.part_of(data, whole.calibration().set_aside);
  }

  metadata described;
  row_list outliers;
  dataset fitted, set_aside;  ///< both empty if every row is to be fitted
};

}  // namespace

std::filesystem::path member_checkpoint(const std::filesystem::path& checkpoint, std::size_t member) {
  return member == 0 ? checkpoint : std::filesystem::path(checkpoint) += fmt::format(".{}", member);
}

std::vector<fit_report> fit(any_ensemble& ensemble, const dataset& data, const fit_options& options) {
  any_network first = ensemble.members().front();
  if (ensemble.size() == 1) {
    std::vector reports{fit(first, data, options)};
    ensemble = first;
    return reports;
  }

  check_trainable(ensemble.table());
  const common_data common(first, data, options);
  const std::size_t set_aside = common.set_aside.rows();
  runs training(ensemble.members(), common.described, common.fitted.rows() == 0 ? data : common.fitted,
                options);
  std::vector<fit_report> reports = training.train();

  any_ensemble trained(training.take_members());
  trained.set_metadata(common.described);
  if (set_aside != 0) calibrate(trained, common.set_aside, {.threads = options.threads});
  for (fit_report& report : reports) {
    report.calibration_rows = set_aside;
    report.outliers = common.outliers;
  }
  ensemble = std::move(trained);
  return reports;
}

}  // namespace ingot
