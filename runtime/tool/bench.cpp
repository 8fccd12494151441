#include <chrono>
#include <ingot/differentiator.hpp>
#include <ingot/fit.hpp>
#include <random>

#include "network/roles.hpp"
#include "tool/command.hpp"

namespace ingot::tool {
namespace {

using clock = std::chrono::steady_clock;
using seconds = std::chrono::duration<double>;

/// The best of several rounds, in microseconds a call. `time(calls)` makes that many and says how long they
/// took.
template <class Time>
double best_microseconds(Time time) {
  constexpr seconds round(0.05), budget(0.6);
  constexpr int fewest_rounds = 2;
  std::size_t calls = 1;
  for (seconds took = time(calls); took < round; took = time(calls)) calls *= took < round / 16 ? 8 : 2;
  seconds best = seconds::max(), spent{};
  for (int rounds = 0; rounds < fewest_rounds || spent < budget; ++rounds) {
    const seconds took = time(calls);
    best = std::min(best, took);
    spent += took;
  }
  return best.count() * 1e6 / static_cast<double>(calls);
}

template <class Call>
double time_calls(Call call) {
  return best_microseconds([&](std::size_t calls) {
    const auto start = clock::now();
    for (std::size_t done = 0; done < calls; ++done) call();
    return clock::now() - start;
  });
}

/// Normal inputs, and targets that the loss can take.
dataset random_data(const ingot_table& table, std::size_t rows) {
  std::mt19937 engine(0);  // NOLINT(bugprone-random-generator-seed): every run times the same work
  const auto draw = [&](std::size_t width, auto distribution) {
    samples drawn{.shape = {width}, .values = std::vector<float>(rows * width)};
    for (float& value : drawn.values) value = static_cast<float>(distribution(engine));
    return drawn;
  };
  const std::normal_distribution<float> normal;
  const bool is_binary = internal::has_loss(table, "binary_cross_entropy");
  const std::size_t classes = is_binary ? 2 : internal::class_count(table);

  dataset data{.inputs = draw(table.input.size, normal)};
  if (classes != 0)
    data.targets = draw(table.target_size, std::uniform_int_distribution<std::size_t>(0, classes - 1));
  else if (!internal::can_reconstruct(table) || table.input.size == 1)
    data.targets = draw(table.target_size, normal);
  // Equal values that sum to 1 suit a black box's probabilities as well as its means.
  data.black_box =
      draw(table.black_box_size, [&](auto&) { return 1 / static_cast<double>(table.black_box_size); });
  return data;
}

class bench final : public command {
 public:
  explicit bench(arguments& declared) {
    declared.option("--batch", batch_, "N", "The rows in a step and in a prediction; by default 32");
    declared.option("--rows", rows_, "N", "Train on shuffled batches of so many rows; by default one batch");
    declared.flag("--json", as_json_, "Print one JSON object");
  }

  int run(const context& given) override {
    const ingot_table& table = given.table;
    constexpr std::size_t most_values = std::size_t{1} << 30;
    const std::size_t most_rows = most_values / (table.input.size + table.output.size),
                      rows = rows_.value_or(batch_);
    if (batch_ == 0 || batch_ > rows || rows > most_rows)
      io::refuse("--batch must be from 1 to --rows, and both at most {}", most_rows);

    any_network network(table, 0, given.threads);
    const dataset data = random_data(table, rows);
    const auto inputs = std::span(data.inputs.values).first(batch_ * table.input.size);
    std::vector<float> outputs(batch_ * table.output.size), cotangents(outputs.size(), 1),
        gradients(inputs.size());

    std::optional<double> step, prediction, gradient;
    if (table.train.run != nullptr && table.trained_size != 0)
      step = time_steps(network, data, given.threads);
    if (table.predict.run != nullptr) prediction = time_calls([&] { network.predict(inputs, outputs); });
    if (table.input_gradient.run != nullptr) {
      differentiator gradients_of(network, given.threads);
      gradient = time_calls([&] { gradients_of.of_outputs(inputs, cotangents, outputs, gradients); });
    }

    const auto text = [&](std::optional<double> time) {
      return time ? fmt::format("{:.4f}", *time) : "null";
    };
    if (as_json_)
      fmt::print(
          R"({{"batch":{},"instruction_set":"{}","train_step_us":{},"predict_us":{},"input_gradient_us":{}}})"
          "\n",
          batch_, table.instruction_set, text(step), text(prediction), text(gradient));
    else
      fmt::print("batch: {}\ninstruction_set: {}\ntrain_step_us: {}\npredict_us: {}\ninput_gradient_us: {}\n",
                 batch_, table.instruction_set, text(step), text(prediction), text(gradient));
    return success;
  }

 private:
  /// From the first step to the last, with all that `fit` does between them.
  double time_steps(const any_network& initial, const dataset& data, std::size_t threads) const {
    return best_microseconds([&](std::size_t steps) {
      clock::time_point start, end;
      any_network network = initial;
      fit(network, data,
          {.steps = steps,
           .batch = batch_,
           .optimizer = adam,
           .rate = 1e-3,
           .scale = scale_method::none,
           .validation = 0,
           .threads = threads,
           .callback =
               [&](const progress& point) {
                 if (point.step == steps) end = clock::now();
                 return true;
               },
           .on_progress =
               [&](const progress& point) {
                 if (point.step == 0) start = clock::now();
               }});
      return end - start;
    });
  }

  std::size_t batch_ = 32;
  std::optional<std::size_t> rows_;
  bool as_json_ = false;
};

}  // namespace

std::unique_ptr<command> make_bench(arguments& declared) { return std::make_unique<bench>(declared); }

}  // namespace ingot::tool
