// The tool on arrays and on images.
#include <ingot/data/safetensors.hpp>
#include <ingot/image/prepare.hpp>

#include "runtime/rows.hpp"
#include "tool/session.hpp"

using namespace ingot;
using namespace ingot::test;

namespace {

/// An IDX file of bytes.
std::string idx(const std::vector<char>& extents, const std::string& bytes) {
  std::string file{0, 0, 8, static_cast<char>(extents.size())};
  for (const char extent : extents) file += {0, 0, 0, extent};
  return file + bytes;
}

/// A folder for each colour, of noisy pictures in several sizes.
void paint(const std::filesystem::path& folder, const std::vector<std::string>& colours) {
  const std::map<std::string, unsigned> channels_lit{{"red", 1},  {"green", 2},   {"yellow", 3},
                                                     {"blue", 4}, {"magenta", 5}, {"cyan", 6}};
  auto engine = seeded(0);
  for (const std::string& colour : colours)
    for (std::size_t index = 0; index < 4; ++index) {
      image picture{.width = 9 + 3 * index, .height = 12};
      for (std::size_t i = 0; i < 3 * picture.width * picture.height; ++i)
        picture.pixels.push_back(
            static_cast<std::uint8_t>(200 * (channels_lit.at(colour) >> i % 3 & 1) + engine() % 50));
      std::filesystem::create_directories(folder / colour);
      write_png(folder / colour / (std::to_string(index) + ".png"), picture);
    }
}

}  // namespace

TEST_CASE("verify tells PyTorch's outputs or logits from anything else") {
  const session in;
  const safetensors_reader recorded(fixtures / "classifier_results.safetensors");
  std::filesystem::copy_file(fixtures / "classifier.safetensors", in / "w");
  write_npy(in / "x.npy", recorded.values<float>("inputs"), {13, 5});
  const std::string verify = "classifier verify x.npy --weights w --expect y.npy";
  for (const std::string kind : {"outputs", "logits"}) {
    write_npy(in / "y.npy", recorded.values<float>(kind), {13, 3});
    const outcome result = in.tool(verify);
    check_holds(result.out, {kind + " of 13 rows match"});
    check_holds(result.err, {"no scaling"});
  }
  for (const float wrong : {0.9f, NAN}) {
    std::vector<float> outputs = recorded.values<float>("outputs");
    outputs[3 * 7 + 1] = wrong;
    write_npy(in / "y.npy", outputs, {13, 3});
    const outcome result = in.shell("./tool " + verify);
    CHECK(result.status == 1);
    check_holds(result.out, {"DO NOT match", "[7, 1]"});
  }
  write_npy(in / "y.npy", noise(36), {12, 3});
  in.check_mistake(verify, {"fewer rows"});
}

TEST_CASE("imported weights take their scaling and labels from flags") {
  const session in;
  std::filesystem::copy_file(fixtures / "classifier.safetensors", in / "w");
  in.write("x.csv", "12,14,16,18,20\n");
  in.write("names", "\xEF\xBB\xBFone\r\ntwo\r\n\r\nthree");
  const std::string predict = "classifier predict x.csv --weights w --input-mean 10 --input-std 2";
  const auto rows = cells_of(in.tool(predict + " --labels names").out);
  CHECK(rows[0] == std::vector<std::string>{"class", "p_one", "p_two", "p_three"});
  CHECK(std::stof(rows[1][2]) == network<classifier>(in / "w")({1.f, 2.f, 3.f, 4.f, 5.f})[1]);
  in.check_mistake(predict + " --labels x.csv", {"1 label", "3 classes"});
}

TEST_CASE("arrays train, and predictions and taps go to .npy and .csv") {
  const session in;
  const dataset data = curves(60'000);  // more than one chunk
  write_npy(in / "x.npy", data.inputs.values, {60'000, 3});
  write_npy(in / "y.npy", data.targets.values, {60'000, 2});
  in.tool("regressor train x.npy --target y.npy --epochs 1 --out w");
  CHECK(number_at(in.tool("regressor evaluate x.npy --target y.npy --weights w --json").out, "r2") > 0.95);

  network<regressor> net(in / "w");
  in.tool("regressor predict x.npy --weights w --out p.npy");
  CHECK(relative_error(read_array(in / "p.npy").values, predictions(net, data.inputs.values)) < 1e-6);
  in.tool("regressor predict x.npy --weights w --out p.csv");
  CHECK(read_csv(in / "p.csv", {.features = {"output_0", "output_1"}}).inputs.values ==
        read_array(in / "p.npy").values);
  in.tool("regressor predict x.npy --weights w --until hidden --out h.npy");
  CHECK(read_array(in / "h.npy").shape == std::vector<std::size_t>{17});

  in.check_mistake("regressor predict y.npy --weights w", {"y.npy", "[2]", "[3]"});
  in.check_mistake("regressor train x.npy --target y.npy --out y.npy", {"input"});
}

TEST_CASE("IDX files train a classifier, gzipped or not") {
  const session in;
  std::string pixels, classes;
  for (char row = 0; row < 30; ++row) {
    pixels += {static_cast<char>(100 * (row % 3 == 0)), static_cast<char>(100 * (row % 3 == 1)), 7, 7, row};
    classes += static_cast<char>(row % 3);
  }
  in.write("x-idx2-ubyte", idx({30, 5}, pixels));
  in.write("y-idx1-ubyte", idx({30}, classes));
  in.shell("gzip x-idx2-ubyte");
  const std::string data = " x-idx2-ubyte.gz --target y-idx1-ubyte ";
  in.tool("classifier train" + data + "--steps 200 --out w");
  CHECK(number_at(in.tool("classifier evaluate" + data + "--weights w --json").out, "accuracy") == 1);
}

TEST_CASE("an array's NaN is a missing value, and its infinity a mistake") {
  const session in;
  write_npy(in / "x.npy", std::vector<float>{1, NAN, 3}, {3});
  check_holds(in.tool("slope train x.npy --target x.npy --steps 1 --out w").err, {"left out 1 of 3 rows"});
  check_holds(in.tool("slope train x.npy --steps 1 --out w").err, {"left out 1 of 3 rows"});
  write_npy(in / "x.npy", std::vector<float>{1, INFINITY, 3}, {3});
  in.check_mistake("slope predict x.npy --weights w --out y.csv", {"x.npy", "row 2", "infinite"});
}

TEST_CASE("an autoencoder needs no target") {
  const session in;
  write_npy(in / "x.npy", noise(6 * 3), {3, 6});
  in.tool("autoencoder train x.npy --steps 500 --out w");
  CHECK(number_at(in.tool("autoencoder evaluate x.npy --weights w --json").out, "rmse") < 0.01);
}

TEST_CASE("images train from a folder for each class, and get their five likeliest by name") {
  const session in;
  paint(in / "all", {"red", "green", "yellow", "blue", "magenta", "cyan"});
  in.tool("colours train all --steps 300 --out w");
  CHECK(number_at(in.tool("colours evaluate all --weights w --json").out, "accuracy") == 1);
  CHECK(cells_of(in.tool("colours predict all --weights w").out).size() == 1 + 24);

  const auto rows = cells_of(in.tool("colours predict all/cyan/2.png --weights w").out);
  CHECK(rows[0][10] == "p_5");
  CHECK(rows[1][0] == "all/cyan/2.png");
  CHECK(rows[1][1] == "cyan");
  CHECK(std::stof(rows[1][2]) > std::stof(rows[1][4]));

  // The weights hold the preparation, and an array counts as prepared.
  CHECK(safetensors_reader(in / "w").metadata().contains("ingot.image"));
  const ingot_table& table = network<colours>().table();
  write_npy(
      in / "x.npy",
      prepare_image(read_image(in / "all/cyan/2.png"), preparation_for(table.input, table.image_recipe)),
      {3, 6, 6});
  CHECK(cells_of(in.tool("colours predict x.npy --weights w").out)[1][2] == rows[1][2]);
  write_npy(in / "x.npy", noise(6 * 6 * 3), {1, 6, 6, 3});
  in.check_mistake("colours predict x.npy --weights w", {"channels first"});

  paint(in / "two", {"red", "blue"});
  in.check_mistake("tuned train two --init w --out t", {"4.weight"});
  in.tool("tuned train two --init w --new-head --steps 100 --out t");
  CHECK(cells_of(in.tool("tuned predict two/red/0.png --weights t").out)[1][1] == "red");
  CHECK(network<tuned>(in / "t").get("0.weight") == network<colours>(in / "w").get("0.weight"));

  in.check_mistake("colours train two --out t", {"6"});
  in.write("two/red/cut.png", in.read("two/red/0.png").substr(0, 100));
  in.check_mistake("tuned train two --out t", {"cut.png"});
}
