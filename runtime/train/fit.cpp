// The training loop. Steps run in bare stretches; checks, callbacks, the clock and signals come between them.
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <ingot/data/output_file.hpp>
#include <ingot/fit.hpp>
#include <ingot/uncertainty/calibrate.hpp>

#include "data/messages.hpp"
#include "train/batches.hpp"
#include "train/checkpoint.hpp"
#include "train/identity.hpp"
#include "train/signals.hpp"

namespace ingot {

using namespace internal;

namespace {

using clock = std::chrono::steady_clock;

std::size_t threads_for(const fit_options& options) {
  const std::size_t sharing =
      options.group != nullptr && options.threads == 0 ? options.group->sharing_cores() : 1;
  return std::max<std::size_t>(thread_limit(options.threads) / sharing, 1);
}

class run {
 public:
  run(const any_network& network, const dataset& data, const fit_options& options)
      : table_(network.table()),
        options_(options),
        data_(network, data, options),
        plan_(table_, data_.training().rows, validates(), options),
        batches_(table_, data_.training(), plan_, options.seed, options.group),
        validated_(data_.validation().rows, options.group),
        stepper_(network, options.optimizer, options.seed, threads_for(options)) {
    const std::size_t processes = options.group != nullptr ? options.group->size() : 1;
    stepper_.reserve((plan_.largest_batch + processes - 1) / processes, validated_.rows());
    constexpr std::size_t most_checks_reserved = 1 << 16;
    state_.history.reserve(std::min(plan_.steps / plan_.check_every + 1, most_checks_reserved));
    if (validates()) state_.best = buffer(table_.parameters_size);

    if (saves() || options.group != nullptr) identity_ = identify_run(table_, data_, plan_, options);
    if (saves()) open_checkpoint();
    if (options.group != nullptr)
      check_group_agrees(*options.group, table_, identity_, plan_, stepper_.state());
    batches_.seek(done());
  }

  stop_reason train() {
    if (options_.on_progress) options_.on_progress(now());
    stop_reason reason = stop_reason::finished;
    while (done() < plan_.steps && !has_stalled() && reason != stop_reason::callback) {
      const std::size_t next_check = std::min(next_multiple(done(), plan_.check_every), plan_.steps);
      const std::size_t next_tick = next_multiple(done(), plan_.tick_every);
      take_steps(std::min({next_check, next_tick, plan_.next_decay(done())}));
      if (done() == next_check && !check()) reason = stop_reason::callback;
      if (done() == next_tick) tick();
    }
    stop_if_signalled();
    if (saves() && options_.checkpoint_at_end) save();
    return reason != stop_reason::callback && done() < plan_.steps ? stop_reason::no_improvement : reason;
  }

  fit_report hand_over(any_network& network, const dataset& data, stop_reason reason) {
    for (progress& check : state_.history) check.steps = plan_.steps;
    const progress kept = state_.history[state_.best_check];
    buffer& flat = validates() ? state_.best : stepper_.state().parameters;
    any_network trained = network;
    trained.assign(stepper_.with_counters(std::move(flat), kept.step), data_.described());
    const row_list& set_aside = data_.calibration().set_aside;
    if (!set_aside.empty())
      calibrate(trained, data_.part_of(data, set_aside), {.threads = threads_for(options_)});
    network = std::move(trained);
    return {.stopped = reason,
            .steps = done(),
            .kept = kept,
            .history = std::move(state_.history),
            .training_rows = data_.training().rows,
            .validation_rows = data_.validation().rows,
            .calibration_rows = set_aside.size(),
            .outliers = data_.calibration().outliers,
            .threads = stepper_.workers()};
  }

 private:
  bool validates() const { return data_.validation().rows != 0; }
  bool saves() const { return !options_.checkpoint.empty(); }
  bool leads() const { return options_.group == nullptr || options_.group->rank() == 0; }
  bool has_stalled() const { return state_.checks_since_best() >= plan_.patience; }
  std::size_t done() { return stepper_.state().updates; }

  /// Whether `flag` is set in any process, so that all act alike.
  bool in_any_process(bool flag) const {
    std::array count{flag ? 1.0f : 0.0f};
    if (options_.group != nullptr) options_.group->sum(count);
    return count[0] != 0;
  }

  void take_steps(std::size_t until) {
    double rate = plan_.rate_at(done(), state_.plateaus);
    for (std::size_t step = done(); step < until; ++step) {
      const auto [rows, part] = batches_.next();
      const float loss = stepper_.compute_gradient(rows, part.share());
      if (!std::isfinite(loss)) refuse_divergence("the loss is", step + 1);
      if (plan_.schedule == schedule::cosine) rate = plan_.rate_at(step, 0);
      if (!stepper_.update(rate)) refuse_divergence("a parameter is", step + 1);
      state_.loss_sum += loss * static_cast<double>(part.total_rows());
      state_.rows_seen += static_cast<double>(part.total_rows());
    }
    last_rate_ = rate;
    if (!stepper_.statistics_are_finite()) refuse_divergence("batch norm's statistics are", until);
  }

  progress now() {
    progress point = state_.history.empty() ? progress{} : state_.history.back();
    point.step = done();
    point.steps = plan_.steps;
    point.epoch = static_cast<double>(done()) / static_cast<double>(plan_.steps_per_epoch);
    point.rate = last_rate_;
    if (state_.rows_seen != 0) point.training_loss = state_.loss_sum / state_.rows_seen;
    return point;
  }

  /// Returns false if the callback ends the run.
  bool check() {
    progress& point = state_.history.emplace_back(now());
    state_.loss_sum = state_.rows_seen = 0;
    const std::size_t index = state_.history.size() - 1;
    if (validates()) {
      point.validation_loss = stepper_.evaluate(
          data_.validation().slice(table_, validated_.first(), validated_.rows()), validated_.share());
      if (!std::isfinite(*point.validation_loss)) refuse_divergence("the validation loss is", done());
      if (index == 0 || point.validation_loss < state_.history[state_.best_check].validation_loss) {
        state_.best_check = index;
        std::ranges::copy(stepper_.state().parameters.values(), state_.best.data());
      } else if (state_.checks_since_best() % plan_.plateau_patience == 0) {
        ++state_.plateaus;
      }
    } else {
      state_.best_check = index;
    }
    return !in_any_process(options_.callback && !options_.callback(point));
  }

  void tick() {
    if (options_.on_progress) options_.on_progress(now());
    stop_if_signalled();
    if (saves() && clock::now() >= next_save_) save();
  }

  void stop_if_signalled() {
    if (!in_any_process(signals_ && signals_->was_signalled())) return;
    save();
    in_any_process(true);  // so that none leaves, and ends the job, before the leader has written
    throw interrupted(
        fmt::format("interrupted after step {}; the checkpoint is {}", done(), options_.checkpoint.string()));
  }

  void open_checkpoint() {
    const std::filesystem::path& path = options_.checkpoint;
    if (leads()) check_writable(path);
    if (options_.resume && std::filesystem::exists(path)) {
      read_checkpoint(path, table_, identity_, stepper_.state(), state_);
      if (done() > plan_.steps)
        io::refuse_file(path, "this checkpoint is after step {}, past the run's end at {}", done(),
                        plan_.steps);
      stepper_.restore();
      // A run shortened to end just here has still to look at its last weights.
      if (done() == plan_.steps && state_.rows_seen != 0) check();
    } else {
      check_replaceable(path);
    }
    signals_.emplace();
    plan_next_save({});
  }

  void save() {
    const auto start = clock::now();
    if (leads()) write_checkpoint(options_.checkpoint, table_, identity_, stepper_.state(), state_);
    plan_next_save(clock::now() - start);
  }

  void plan_next_save(std::chrono::duration<double> last_took) {
    const std::chrono::duration<double> least(std::clamp(options_.checkpoint_seconds, 0.0, 1e6));
    next_save_ = clock::now() + std::chrono::duration_cast<clock::duration>(std::max(least, 50 * last_took));
  }

  const ingot_table& table_;
  const fit_options& options_;
  const training_data data_;
  const plan plan_;
  batches batches_;
  const portion validated_;
  stepper stepper_;
  run_state state_;
  double last_rate_ = plan_.rate;
  string_map identity_;
  std::optional<signal_watch> signals_;
  clock::time_point next_save_;
};

}  // namespace

fit_report fit(any_network& network, const dataset& data, const fit_options& options) {
  check_trainable(network.table());
  if (options.resume && options.checkpoint.empty()) io::refuse("resuming needs the checkpoint's name");
  run training(network, data, options);
  return training.hand_over(network, data, training.train());
}

}  // namespace ingot
