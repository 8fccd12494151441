#include <ingot/explain/linearizer.hpp>
#include <ingot/plot/attribution.hpp>

#include "explain/shares.hpp"
#include "support/refusal.hpp"
#include "support/temporary_folder.hpp"

namespace ingot::test {
namespace {

void check_refuses(const any_network& network, const explain_options& options,
                   std::initializer_list<std::string_view> phrases) {
  check_refused([&] { explainer(network).explain(values(network.table().input.size), options); }, phrases);
}

TEST_CASE("a method that does not fit the model is refused") {
  check_refuses(network<tabular>(), {.method = cam}, {"cam needs convolutions", "tabular"});
  check_refuses(network<tabular>(), {.method = grad_cam}, {"grad-cam needs convolutions"});
  check_refuses(network<series>(), {.method = cam}, {"global_avg_pool", "use grad-cam"});
  check_refuses(network<skewed>(), {.method = deeplift}, {"layer_norm"});
  check_refuses(network<quadratic>(), {.probability = true}, {"no probability"});
  check_refuses(without_shortcuts(network<cnn>()).network(), {.method = cam}, {"KERNELS", "'explain'"});
  check_refuses(network<tabular>(), {.method = permutation}, {"permutation_importance"});
}

TEST_CASE("options of the wrong shape or for another method are refused") {
  const network<cnn> images;
  check_refuses(images, {.index = 3}, {"index 3", "classes", "0 to 2"});
  check_refuses(images, {.baseline = {1, 2, 3}}, {"3 values", "[2, 16, 20]"});
  check_refuses(images, {.baseline = values(1280)}, {"2 rows", "gradient-shap"});
  check_refuses(images, {.baseline = {NAN}}, {"not finite"});
  check_refuses(images, {.steps = 0}, {"steps", "from 1"});
  check_refuses(images, {.steps = 1'000'000'000}, {"10000"});
  check_refuses(images, {.method = occlusion, .window = {5, 5}}, {"[5, 5]", "[2, 16, 20]"});
  check_refuses(images, {.method = occlusion, .window = {2, 17, 5}}, {"larger than the input"});
  check_refuses(images, {.method = occlusion, .window = {2, 4, 4}, .stride = {2, 5, 4}}, {"gaps"});
  check_refuses(images, {.method = occlusion, .stride = {2, 0, 1}}, {"stride", "positive"});
  check_refuses(images, {.method = shapley, .samples = 1}, {"samples", "from 2"});
  check_refuses(images, {.method = cam, .baseline = {0}}, {"cam takes no baseline"});
  check_refuses(images, {.window = {2, 4, 4}}, {"ig takes no window"});
  check_refuses(images, {.method = occlusion, .smooth = smoothing{}}, {"gradient methods"});
  check_refuses(images, {.smooth = smoothing{.noise = -1}}, {"noise"});
  check_refuses(images, {.method = deeplift, .probability = true}, {"logit"});
}

TEST_CASE("rows of the wrong size are refused") {
  const network<tabular> table;
  explainer explains(table);
  check_refused([&] { explains.explain({1, 2}); }, {"2 values", "6"});
  check_refused([&] { explains.explain_rows(make_samples(std::vector<float>(10), {5})); }, {"[5]", "[6]"});
  check_refused([&] { explains.deletion(values(6), {.values = {1, 2}}); }, {"2 values"});
  check_refused([&] { explains.permutation_importance(make_dataset(1, values(6))); }, {"more than one"});
  check_refused([&] { explains.permutation_importance(make_dataset(2, values(12), values{0, 3})); }, {"3"});
  values outputs(3), jacobian(6);
  check_refused([&] { linearizer{table}(values(6), outputs, jacobian); }, {"Jacobian", "18"});
}

TEST_CASE("no picture contains NaN, whatever the map") {
  const temporary_folder folder;
  plot::figure all;
  for (const any_network& network : {twin<tabular>(), twin<cnn>(), twin<series>()})
    for (const double fill : {0.0, 1e300, double{NAN}, HUGE_VAL}) {
      const values row(network.table().input.size, fill);
      all.panels.push_back(plot::attribution_panel(network, row, {.values = row, .standard_errors = row}));
      if (const auto input = plot::series_panel(network, row)) all.panels.push_back(*input);
    }
  const values missing(6, NAN);
  explainer explains(twin<tabular>());
  all.panels.push_back(plot::deletion_panel(explains.deletion(missing, explains.explain(missing))));
  plot::save(folder / "all.svg", all);

  std::string picture = contents_of(folder / "all.svg");
  // Embedded bitmaps are in base 64, which can spell anything.
  for (std::size_t start = 0; (start = picture.find("base64,")) != std::string::npos;)
    picture.erase(start, picture.find_first_of("'\"", start) - start);
  for (const char* word : {"nan", "NaN", "inf"}) CHECK(picture.find(word) == std::string::npos);
}

}  // namespace
}  // namespace ingot::test
