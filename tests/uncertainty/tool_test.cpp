#include <csignal>
#include <fstream>
#include <thread>

#include "points.hpp"
#include "tool/session.hpp"

using namespace ingot;
using namespace ingot::test;

namespace {

using names = std::vector<std::string>;

/// Holds train.csv and test.csv: y round a box's line, and the class of a coin that the box thinks is biased.
struct with_points : session {
  with_points() {
    write_points("train.csv", 2000, 1);
    write_points("test.csv", 2000, 2);
  }

  void write_points(const std::string& name, std::size_t rows, unsigned seed) const {
    chance random(seed);
    std::ofstream file(path() / name);
    file.precision(12);
    file << "x,y,box,late,side,p_heads,p_tails\n";
    for (std::size_t row = 0; row < rows; ++row) {
      const double x = random.uniform(), y = widening(x, random);
      file << x << ',' << y << ',' << 2 * x << ',' << 1e9 + y << ','
           << (random.uniform() < x ? "heads," : "tails,") << x << ',' << 1 - x << '\n';
    }
  }

  names header(const std::string& arguments) const { return cells_of(tool(arguments).out).front(); }

  /// The share of test.csv's y that lies between two columns of `predicted`.
  double coverage(const std::string& predicted, std::size_t low) const {
    const auto rows = cells_of(predicted), truth = cells_of(read("test.csv"));
    REQUIRE(rows.size() == truth.size());
    double covered = 0;
    for (std::size_t row = 1; row < rows.size(); ++row) {
      const double y = std::stod(truth[row][1]);
      if (std::stod(rows[row][low]) <= y && y <= std::stod(rows[row][low + 1])) ++covered;
    }
    return covered / static_cast<double>(rows.size() - 1);
  }
};

const std::string on_y = " train train.csv --features x --target y --steps 2000 --out w";
const std::string on_species =
    "chooser train penguins.csv --features bill_length_mm,bill_depth_mm,body_mass_g --target species --out w";

}  // namespace

TEST_CASE("a default train gives intervals, and evaluate measures the same ones") {
  const with_points folder;
  check_holds(folder.tool("gaussian" + on_y).out, {"Calibrated on 199 rows"});
  const std::string predicted = folder.tool("gaussian predict test.csv --weights w --interval 0.9").out;
  CHECK(cells_of(predicted).front() == names{"y", "y_sigma", "y_low", "y_high", "out_of_range"});
  const std::string json = folder.tool("gaussian evaluate test.csv --weights w --json --plot p.svg").out;
  CHECK(number_at(json, "coverage") == near(0.9, 0.06));
  CHECK(number_at(json, "coverage") == near(folder.coverage(predicted, 2), 0.001));
  CHECK(number_at(json, "nll") == near(0.26, 0.1));
  CHECK(number_at(json, "crps") == near(0.2, 0.02));
  CHECK(number_at(json, "width") == near(1.15, 0.2));
  check_holds(folder.read("p.svg"), {"mean", "Reliability"});
  CHECK(number_at(folder.tool("gaussian evaluate test.csv --weights w --json --interval 0.5").out,
                  "coverage") == near(0.5, 0.1));

  folder.tool("gaussian predict test.csv --weights w --interval 0.9 --out p.npy");
  CHECK(read_array(folder / "p.npy").at(0, 3) == near(std::stod(cells_of(predicted)[1][3]), 1e-6));
  folder.check_mistake("gaussian predict test.csv --weights w --interval 0.999",
                       {"999 calibration rows", "199"});
  folder.check_mistake("gaussian predict test.csv --weights w --interval 90", {"between 0 and 1"});
}

TEST_CASE("the tool flags rows out of range, and leaves incomplete ones empty") {
  const with_points folder;
  folder.tool("plain train train.csv --features x --target y,late --steps 2000 --out w");
  folder.write("new.csv", "x,note\n0.5,a\n1.5,b\nNA,c\n");
  const outcome result = folder.tool("plain predict new.csv --weights w --interval 0.9");
  const auto rows = cells_of(result.out);
  CHECK(rows[0] == names{"y", "late", "y_low", "y_high", "late_low", "late_high", "out_of_range"});
  CHECK(std::stod(rows[1][5]) - 1e9 == near(std::stod(rows[1][3]), 0.05));
  CHECK(rows[1].back() == "0");
  CHECK(rows[2].back() == "1");
  CHECK(rows[3] == names(7));
  for (const std::string& notes : {result.err, folder.tool("plain predict new.csv --weights w").err})
    check_holds(notes, {"1 row had an input outside", "row 2", "1 row with a missing value"});
}

TEST_CASE("calibrate replaces the calibration, and --init discards it") {
  const with_points folder;
  folder.tool("fan" + on_y);
  folder.tool("fan" + on_y + " --init w --calibration 0");
  folder.check_mistake("fan predict test.csv --weights w --interval 0.9", {"have none", "calibrate"});
  check_holds(folder.tool("fan evaluate test.csv --weights w").out, {"not calibrated"});
  CHECK(folder.header("fan predict test.csv --weights w") == names{"y_q0.05", "y_q0.5", "y_q0.95"});

  folder.write_points("more.csv", 999, 3);
  check_holds(folder.tool("fan calibrate more.csv --weights w --out w").out, {"999 rows", "up to 0.999"});
  CHECK(folder.coverage(folder.tool("fan predict test.csv --weights w --interval 0.8").out, 5) ==
        near(0.8, 0.05));
  folder.check_mistake("fan calibrate more.csv --weights w --out more.csv", {"more.csv"});
  folder.check_mistake("fan calibrate more.csv --weights w --out v --method dirichlet", {"no probabilities"});
}

TEST_CASE("the tool trains, keeps and runs an ensemble") {
  const with_points folder;
  check_holds(folder.tool("branches" + on_y + " --ensemble 3 --plot loss.svg").out,
              {"Member 2", "3 members"});
  CHECK_FALSE(folder.has("w.checkpoint"));
  CHECK_FALSE(folder.has("w.checkpoint.2"));
  const std::string predicted = folder.tool("branches predict test.csv --weights w --interval 0.9").out;
  CHECK(cells_of(predicted).front() ==
        names{"y", "y_sigma", "y_noise_sigma", "y_model_sigma", "y_low", "y_high", "out_of_range"});
  CHECK(folder.coverage(predicted, 4) == near(0.9, 0.06));
  CHECK(number_at(folder.tool("branches evaluate test.csv --weights w --json").out, "model_sigma") > 0);
  CHECK(folder.header("branches predict test.csv --weights w --member 2")[3] == "y_mean_0");
  check_holds(folder.tool("branches" + on_y + " --init w").out, {"3 members"});

  folder.check_mistake("branches predict test.csv --weights w --member 3", {"no member 3"});
  folder.check_mistake("branches predict test.csv --weights w --until logits", {"--member"});
  folder.check_mistake("branches" + on_y + " --init w --ensemble 2", {"holds 3 networks"});
  folder.check_mistake("branches" + on_y + " --ensemble 0", {"from 1 to"});
}

TEST_CASE("the tool says when it leaves out an outlier") {
  const with_points folder;
  folder.write("train.csv", folder.read("train.csv") + "0.5,-9999,1,1e9,heads,0.5,0.5\n");
  for (const char* more : {"", " --ensemble 2", " --ensemble 2 --calibration 0"}) {
    check_holds(folder.tool("gaussian" + on_y + more).err, {"left out 1 row", "--keep-outliers"});
    CHECK(number_at(folder.tool("gaussian evaluate test.csv --weights w --json").out, "nll") ==
          near(0.26, 0.1));
  }
  CHECK(folder.tool("gaussian" + on_y + " --keep-outliers").err.find("left out") == std::string::npos);
}

TEST_CASE("an interrupted ensemble resumes to the same file") {
  const with_points folder;
  const std::string train =
      "gaussian train train.csv --features x --target y --ensemble 3 --steps 300000 --validation 0 --out ";
  const pid_t process = folder.start("exec ./tool " + train + "w");
  for (int waited = 0; waited < 30'000 && folder.read(".err").find("step") == std::string::npos; ++waited)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  kill(process, SIGINT);
  const int status = folder.finish(process).status;
  CHECK((status == 130 ? folder.has("w.checkpoint") : status == 0));  // it may have finished first
  folder.tool(train + "w --resume");
  folder.tool(train + "straight");
  CHECK(folder.read("w") == folder.read("straight"));
}

TEST_CASE("the tool wraps a black box's column or array") {
  const with_points folder;
  folder.check_mistake("wrapper" + on_y, {"--black-box is required"});
  folder.check_mistake("gaussian" + on_y + " --black-box box", {"wraps no black box"});
  folder.check_mistake("wrapper" + on_y + " --black-box y", {"both a target and the black box"});
  folder.tool("wrapper" + on_y + " --black-box box");
  CHECK(folder.coverage(folder.tool("wrapper predict test.csv --weights w --interval 0.9").out, 2) ==
        near(0.9, 0.06));
  folder.write("new.csv", "other,x\n1.25,0.5\n,0.5\n");
  const auto rows = cells_of(folder.tool("wrapper predict new.csv --weights w --black-box other").out);
  CHECK(rows[0] == names{"y", "y_sigma"});
  CHECK(rows[1][0] == "1.25");
  CHECK(rows[2] == names(2));
  folder.check_mistake("wrapper predict new.csv --weights w", {"box"});

  const dataset data = with_box(draw_points(500, 1, widening), true_line);
  write_npy(folder / "x.npy", data.inputs.values, {500, 1});
  write_npy(folder / "y.npy", data.targets.values, {500});
  write_npy(folder / "box.npy", data.black_box.values, {500});
  write_npy(folder / "short.npy", std::span(data.black_box.values).first(499), {499});
  folder.tool("skewed train x.npy --target y.npy --black-box box.npy --steps 2000 --out w");
  const auto of_array = cells_of(folder.tool("skewed predict x.npy --black-box box.npy --weights w").out);
  CHECK(std::stod(of_array[500][0]) == near(data.black_box.values.back(), 0.2));
  folder.check_mistake("skewed predict x.npy --black-box short.npy --weights w --out p.csv", {"short.npy"});
  folder.check_mistake("skewed predict x.npy --black-box box.npy --weights w --out box.npy", {"box.npy"});
}

TEST_CASE("the tool wraps a black-box classifier") {
  const with_points folder;
  const std::string train =
      "doubt train train.csv --features x --target side --steps 2000 --out w --black-box ";
  folder.check_mistake(train + "p_tails,p_heads", {"order of the classes"});
  folder.tool(train + "p_heads,p_tails");
  CHECK(folder.header("doubt predict test.csv --weights w --interval 0.9") ==
        names{"side", "p_heads", "p_tails", "concentration", "set", "out_of_range"});
  CHECK(number_at(folder.tool("doubt evaluate test.csv --weights w --json").out, "coverage") ==
        near(0.9, 0.06));
}

TEST_CASE("the tool gives a classifier's sets and scores") {
  const session folder;
  folder.tool(on_species + " --steps 100 --ensemble 2");
  folder.tool("chooser calibrate penguins.csv --weights w --out w --method dirichlet");
  const auto rows = cells_of(folder.tool("chooser predict penguins.csv --weights w --interval 0.995").out);
  CHECK(rows[0] == names{"species", "p_Adelie", "p_Chinstrap", "p_Gentoo", "noise_entropy", "model_entropy",
                         "set", "out_of_range"});
  CHECK(std::ranges::all_of(std::span(rows).subspan(1),
                            [](const names& row) { return row[6].starts_with(row[0]); }));
  CHECK(std::ranges::any_of(rows, [](const names& row) { return row[6].find('|') != std::string::npos; }));
  folder.tool("chooser predict penguins.csv --weights w --interval 0.9 --out p.npy");
  CHECK(read_array(folder / "p.npy").width() == 9);

  const std::string json = folder.tool("chooser evaluate penguins.csv --weights w --json --plot p.svg").out;
  for (const char* key : {"nll", "brier", "calibration_error"}) CHECK(number_at(json, key) < 0.3);
  CHECK(number_at(json, "coverage") >= 0.9);
  check_holds(folder.read("p.svg"), {"confidence"});
}
