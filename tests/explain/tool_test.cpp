#include <algorithm>
#include <catch2/catch_approx.hpp>
#include <ingot/data/array.hpp>
#include <ingot/image/image.hpp>

#include "explain/shares.hpp"
#include "tool/session.hpp"

namespace ingot::test {
namespace {

using Catch::Approx;
using names = std::vector<std::string>;

double cell(const std::string& csv, std::size_t row, const std::string& column) {
  const auto rows = cells_of(csv);
  const auto place = static_cast<std::size_t>(std::ranges::find(rows[0], column) - rows[0].begin());
  return std::stod(rows.at(row).at(place));
}

TEST_CASE("the tool explains a table in its own terms") {
  const session here;
  here.tool(train_mass + " --epochs 30 --out w");
  const std::string explain = "spread explain penguins.csv --weights w ";
  const std::string predicted = here.tool("spread predict penguins.csv --weights w").out;

  for (const std::string output : {"body_mass_g", "body_mass_g_sigma"}) {
    const outcome result = here.tool(output == "body_mass_g" ? explain : explain + "--of body_mass_g_sigma");
    const auto rows = cells_of(result.out);
    CHECK(rows.size() == cells_of(predicted).size());
    CHECK(rows[0] == names{"bill_length_mm", "bill_depth_mm", "flipper_length_mm", "explained",
                           "explained_value", "baseline_value", "completeness_gap", "ig_steps"});
    CHECK(rows[1][3] == output);
    CHECK(cell(result.out, 1, "explained_value") == Approx(cell(predicted, 1, output)));
    CHECK(std::stod(rows[1][0]) + std::stod(rows[1][1]) + std::stod(rows[1][2]) ==
          Approx(cell(predicted, 1, output) - cell(result.out, 1, "baseline_value")).epsilon(accepted_gap));
    CHECK(rows[4][0].empty());
    check_holds(result.err, {"2 rows with a missing value", "completeness gap"});
  }

  CHECK(cell(here.tool(explain + "--row 5").out, 1, "bill_depth_mm") ==
        Approx(cell(here.tool(explain).out, 5, "bill_depth_mm")));
  here.write("first.csv", "flipper_length_mm,bill_length_mm,bill_depth_mm\n181,39.1,18.7\n");
  for (const char* baseline : {"first.csv", "39.1,18.7,181"})
    CHECK(cell(here.tool(explain + "--row 2 --baseline " + baseline).out, 1, "baseline_value") ==
          Approx(cell(predicted, 1, "body_mass_g")));
  CHECK(cell(here.tool(explain + "--row 1 --method shapley").out, 1, "bill_depth_mm_standard_error") >= 0);

  for (const std::string target : {"", " --target body_mass_g"}) {
    const outcome result = here.tool(explain + "--method permutation" += target);
    CHECK(cell(result.out, 3, "importance") > cell(result.out, 2, "importance"));
    check_holds(result.err, {target.empty() ? "mean absolute change in body_mass_g" : "RMSE of body_mass_g"});
  }

  here.check_mistake(explain + "--method lime", {"lime", "occlusion"});
  here.check_mistake(explain + "--index 2", {"0 to 1"});
  here.check_mistake(explain + "--of mass", {"body_mass_g_sigma"});
  here.check_mistake(explain + "--row 345", {"344 rows"});
  here.check_mistake(explain + "--baseline 1,2", {"2 values"});
  here.check_mistake(explain + "--baseline mean", {"neither a file"});
  here.check_mistake(explain + "--baseline first.csv --out first.csv", {"first.csv"});
  here.check_mistake(explain + "--out penguins.csv", {"penguins.csv"});
  here.check_mistake(explain + "--out shares.txt", {".npy"});
  here.check_mistake(explain + "--method permutation --target body_mass_g --index 1", {"does not predict"});
}

TEST_CASE("the tool names a classifier's classes, and draws a row's bars") {
  const session here;
  here.tool(train_species + " --epochs 30 --out w");
  const std::string explain = "classifier explain penguins.csv --weights w ";
  const auto rows = cells_of(here.tool(explain + "--method occlusion").out);
  CHECK(names(rows[0].begin() + 3, rows[0].end()) == names{"sex", "explained", "explained_value"});
  CHECK(rows[1][4] == "logit of Adelie");

  const std::string chance = here.tool(explain + "--row 1 --of Chinstrap --probability").out;
  CHECK(cell(chance, 1, "explained_value") ==
        Approx(cell(here.tool("classifier predict penguins.csv --weights w").out, 1, "p_Chinstrap"))
            .epsilon(1e-4));

  check_holds(here.tool(explain + "--deletion --out bars.svg").err, {"first row"});
  check_holds(here.read("bars.svg"), {"sex = male", "bill_length_mm = 39.1", "logit of Adelie", "at random"});
  check_holds(here.tool(explain + "--method permutation --target species --out all.svg").err,
              {"cross-entropy"});
  check_holds(here.read("all.svg"), {"flipper_length_mm"});
}

TEST_CASE("the tool draws a series above its shares") {
  const session here;
  const values input = recorded(twin<series>(), "input");
  write_npy(here / "x.npy", std::vector<float>(input.begin(), input.end()), {1, 2, 24});
  std::filesystem::copy_file(fixtures / "series.safetensors", here / "w");
  REQUIRE(here.shell("'" EXPLAINED_TOOL "' series explain x.npy --weights w --out a.svg").status == 0);
  check_holds(here.read("a.svg"), {">input<", ">share<", "channel 1"});
}

TEST_CASE("the tool explains arrays and photos") {
  const session here;
  const any_network network = twin<cnn>();
  const values input = recorded(network, "input");
  write_npy(here / "x.npy", std::vector<float>(input.begin(), input.end()), {1, 2, 16, 20});
  std::filesystem::copy_file(fixtures / "cnn.safetensors", here / "w");
  const auto explained = [&](const std::string& flags) {
    REQUIRE(here.shell("'" EXPLAINED_TOOL "' cnn explain x.npy --weights w --out a.npy " + flags).status ==
            0);
    return read_array(here / "a.npy");
  };
  const samples map = explained("--method cam"),
                losses = explained("--method occlusion --window 1,5,4 --stride 1,3,3");
  CHECK(map.shape == std::vector<std::size_t>{16, 20});
  CHECK(losses.shape == std::vector<std::size_t>{2, 16, 20});
  CHECK(distance({map.values.begin(), map.values.end()}, recorded(network, "cam")) < 1e-4);
  CHECK(distance({losses.values.begin(), losses.values.end()}, recorded(network, "occlusion")) < 1e-4);

  for (const std::string folder : {"a", "b"}) {
    std::filesystem::create_directories(here / "photos" / folder);
    write_png(here / "photos" / folder / "1.png",
              {8, 8, std::vector<std::uint8_t>(192, folder == "a" ? 30 : 200)});
  }
  here.tool("tuned train photos --steps 2 --validation 0 --out tuned");
  const outcome listed = here.tool("tuned explain photos --weights tuned --baseline photos/a/1.png");
  CHECK(cells_of(listed.out)[2][0] == "photos/b/1.png");
  CHECK(cell(listed.out, 1, "explained_value") == Approx(cell(listed.out, 1, "baseline_value")));
  here.tool(
      "tuned explain photos/b/1.png --weights tuned --method saliency --smooth 3 --squared --out map.png");
  CHECK(read_image(here / "map.png").width > 100);
}

}  // namespace
}  // namespace ingot::test
