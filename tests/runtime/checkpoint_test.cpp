#include <csignal>

#include "runtime/rows.hpp"

using namespace ingot;
using namespace ingot::test;

namespace {

/// A run that is interrupted in the middle of an epoch and between two checks, and then resumed in a network
/// with other weights, ends as an unbroken one does.
void check_resumes(const ingot_table& table, const dataset& data, fit_options options) {
  const temporary_folder folder;
  any_network unbroken(table), first(table), second(table, 99);
  const fit_report expected = fit(unbroken, data, options);

  options.checkpoint = folder / "checkpoint";
  options.on_progress = [](const progress&) { std::raise(SIGINT); };
  CHECK_THROWS_AS(fit(first, data, options), interrupted);
  CHECK(difference(first, any_network(table)) == 0);

  std::optional<std::size_t> resumed_after;
  options.resume = true;
  options.on_progress = [&](const progress& point) { resumed_after = resumed_after.value_or(point.step); };
  const fit_report report = fit(second, data, options);
  CHECK(resumed_after > 0);
  CHECK(resumed_after < expected.steps);
  CHECK(difference(second, unbroken) == 0);
  CHECK(report.kept.step == expected.kept.step);
  CHECK(std::ranges::equal(report.history, expected.history, {}, &progress::training_loss,
                           &progress::training_loss));
}

}  // namespace

TEST_CASE("an interrupted run resumes to the same bits") {
  check_resumes(network<classifier>().table(), largest_of(3, 5, 1001), {.steps = 60'000, .patience = 1000});
  check_resumes(network<detector>().table(), largest_of(2, 3, 333),
                {.steps = 60'000,
                 .optimizer = {.rule = update_rule::sgd, .momentum = 0.9},
                 .schedule = schedule::cosine,
                 .validation = 0});
  check_resumes(network<regressor>().table(), curves(333),
                {.steps = 90'000, .optimizer = adamw, .schedule = schedule::plateau, .patience = 500});
}

TEST_CASE("a signal is not lost on a run too short to look for one") {
  const temporary_folder folder;
  network<regressor> net;
  const fit_options options{
      .steps = 2, .checkpoint = folder / "c", .on_progress = [](const progress&) { std::raise(SIGTERM); }};
  CHECK_THROWS_AS(fit(net, curves(9), options), interrupted);
}

TEST_CASE("a finished run goes on for longer from its checkpoint") {
  const temporary_folder folder;
  network<regressor> unbroken, resumed;
  fit(unbroken, curves(100), {.steps = 50, .validation = 0});
  for (const std::size_t steps : {21U, 50U})
    fit(resumed, curves(100), {.steps = steps, .validation = 0, .checkpoint = folder / "c", .resume = true});
  CHECK(difference(resumed, unbroken) == 0);
}

TEST_CASE("a checkpoint of another run is refused, and stays") {
  const temporary_folder folder;
  network<regressor> net;
  fit_options options{.steps = 10, .checkpoint = folder / "c", .resume = true};
  fit(net, curves(100), options);
  const std::string written = contents_of(folder / "c");

  dataset changed = curves(100);
  changed.targets.values[77] += 0.5f;
  check_refused([&] { fit(net, changed, options); }, {"other data"});
  network<classifier> other;
  check_refused([&] { fit(other, largest_of(3, 5, 100), options); }, {"other layers"});
  options.steps = 5;
  check_refused([&] { fit(net, curves(100), options); }, {"after step 10"});
  options.optimizer = sgd;
  check_refused([&] { fit(net, curves(100), options); }, {"optimizer", "adam", "sgd"});
  CHECK(contents_of(folder / "c") == written);
}

TEST_CASE("a checkpoint replaces no other kind of file") {
  const temporary_folder folder;
  network<regressor> net;
  net.save(folder / "weights");
  for (const auto& path : {folder / "weights", folder.write("notes", "Do not lose these.")})
    for (const bool resume : {false, true}) {
      const std::string before = contents_of(path);
      check_refused([&] { fit(net, curves(9), {.checkpoint = path, .resume = resume}); }, {path.string()});
      CHECK(contents_of(path) == before);
    }
}

TEST_CASE("a version-1 checkpoint resumes") {
  const temporary_folder folder;
  std::filesystem::copy_file(fixtures / "version_1.checkpoint", folder / "c");
  fit_options options{.steps = 100,
                      .batch = 32,
                      .rate = 0.01,
                      .validation = 0.1,
                      .calibration = 0,
                      .checkpoint = folder / "c",
                      .resume = true};
  network<classifier> net(99);
  fit(net, penguin_species(), options);
  CHECK(difference(net, network<classifier>(fixtures / "version_1.safetensors")) == 0);
  options.steps = 120;
  CHECK(fit(net, penguin_species(), options).steps == 120);
}
