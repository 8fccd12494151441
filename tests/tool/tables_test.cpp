#include "runtime/rows.hpp"
#include "tool/session.hpp"

using namespace ingot;
using namespace ingot::test;

using texts = std::vector<std::string>;

TEST_CASE("summary lists layers, shapes and parameters") {
  check_holds(session().tool("regressor summary").out,
              {"dense<17>", "[17]", "parameters: 104", "loss: mse", "hidden"});
}

TEST_CASE("a table trains with no tuning, and predicts in its own units what the library does") {
  const session in;
  check_holds(in.tool(train_mass + " --out w").err, {"left out 2 of 344 rows"});
  CHECK_FALSE(in.has("w.checkpoint"));
  const std::string scores = in.tool("spread evaluate penguins.csv --weights w --json").out;
  CHECK(number_at(scores, "rows") == 342);
  CHECK(number_at(scores, "rmse") < 390);  // a linear fit's

  in.write("new.csv", "Flipper_Length_mm;note;bill_depth_mm;bill_length_mm\n181;a;18,7;39,5\n200;b;NA;40\n");
  const outcome predicted = in.tool("spread predict new.csv --weights w");
  const auto rows = cells_of(predicted.out);
  REQUIRE(rows.size() == 3);
  CHECK(rows[0][0] == "body_mass_g");
  CHECK(rows[0][1] == "body_mass_g_sigma");
  const auto expected = network<spread>(in / "w")({39.5f, 18.7f, 181.f});
  CHECK(relative_error(std::vector{std::stof(rows[1][0]), std::stof(rows[1][1])}, expected) < 1e-6);
  CHECK(rows[2] == texts(rows[0].size()));
  check_holds(predicted.err, {"1 row with a missing value"});
}

TEST_CASE("text columns are one-hot inputs and labels") {
  const session in;
  in.tool(train_species + " --out w");
  CHECK(number_at(in.tool("classifier evaluate penguins.csv --weights w --json").out, "accuracy") > 0.97);
  const auto rows = cells_of(in.tool("classifier predict penguins.csv --weights w").out);
  REQUIRE(rows.size() == 345);
  CHECK(texts(rows[0].begin(), rows[0].begin() + 4) ==
        texts{"species", "p_Adelie", "p_Chinstrap", "p_Gentoo"});
  CHECK(rows[1][0] == "Adelie");
  CHECK(rows[200][0] == "Gentoo");

  in.write("new.csv", "bill_length_mm,bill_depth_mm,flipper_length_mm,sex\n39,18,181,chick\n");
  in.check_mistake("classifier predict new.csv --weights w", {"chick", "sex", "female"});
  in.check_mistake("classifier train penguins.csv --target species --out w", {"island", "sex", "5"});
}

TEST_CASE("numbers are labels for a classifier, and a label is never a formula") {
  const session in;
  const auto labels_learnt = [&](const std::string& even, const std::string& odd) {
    std::string table = "a,b,c,kind\n";
    for (int row = 0; row < 40; ++row)
      table +=
          std::to_string(row % 2) + ",5," + std::to_string(row) + ',' + (row % 2 == 0 ? even : odd) + '\n';
    in.write("t.csv", table);
    in.tool("detector train t.csv --target kind --steps 300 --out w");
    CHECK(number_at(in.tool("detector evaluate t.csv --weights w --json").out, "accuracy") == 1);
    const auto rows = cells_of(in.tool("detector predict t.csv --weights w").out);
    return texts{rows[1][0], rows[2][0]};
  };
  CHECK(labels_learnt("10", "-2") == texts{"10", "-2"});
  CHECK(labels_learnt("plain", "=A1") == texts{"plain", "'=A1"});
}

TEST_CASE("evaluate gives the scores that a hand calculation does") {
  const session in;
  network<slope> doubling;
  doubling.set("0.weight", {2});
  doubling.save(in / "w");
  in.write("t.csv", "x,y\n1,2\n2,7\n3,2\n4,9\n");  // wrong by 0, 3, 4 and 1
  const std::string scores = in.tool("slope evaluate t.csv --target y --weights w --json").out;
  CHECK(number_at(scores, "rmse") == std::sqrt(26.0 / 4));
  CHECK(number_at(scores, "mae") == 2);
  CHECK(std::abs(number_at(scores, "r2") - (1 - 26.0 / 38)) < 1e-12);

  in.write("birds.csv",
           "species,bill_length_mm,bill_depth_mm,flipper_length_mm,sex\n"
           "Gentoo,46.1,13.2,211,female\nGentoo,39.1,18.7,181,male\n");
  const std::string evaluate = "classifier evaluate birds.csv --weights '" FIXTURES "/version_1.safetensors'";
  check_holds(in.tool(evaluate + " --json").out, {"\"accuracy\":0.5", "[[0,0,0],[0,0,0],[1,0,1]]"});
  check_holds(in.tool(evaluate).out, {"accuracy: 0.5", "actual \\ predicted", "Chinstrap"});
}

TEST_CASE("values far from zero keep their digits from file to file") {
  const session in;
  std::string table = "time,later\n";
  for (int quarter = 0; quarter < 40; ++quarter)
    table +=
        std::to_string(1700000000 + 0.25 * quarter) + ',' + std::to_string(1800000000 + 0.5 * quarter) + '\n';
  in.write("t.csv", table);
  in.tool("slope train t.csv --target later --out w");
  CHECK(std::abs(std::stod(cells_of(in.tool("slope predict t.csv --weights w").out)[2][0]) - 1800000000.5) <
        0.01);
}

TEST_CASE("the tool's options train as the library's do") {
  const session in;
  const dataset data = read_csv(
      PENGUINS,
      {.features = {"bill_length_mm", "bill_depth_mm", "flipper_length_mm"}, .targets = {"body_mass_g"}});
  const auto check_same = [&](const std::string& flags, const fit_options& options) {
    in.tool(train_mass + " --out w " + flags);
    network<spread> net(options.seed);
    fit(net, data, options);
    CHECK(difference(network<spread>(in / "w"), net) == 0);
  };
  check_same(
      "--epochs 9 --batch 50 --optimizer sgd --momentum 0.5 --rate 0.02 --clip 1 --schedule step "
      "--decay 0.5 --decay-epochs 2 --scale minmax --validation 0 --seed 7",
      {.epochs = 9,
       .batch = 50,
       .optimizer = {.rule = update_rule::sgd, .momentum = 0.5, .clip = 1},
       .rate = 0.02,
       .schedule = schedule::step,
       .decay = 0.5,
       .decay_epochs = 2,
       .scale = scale_method::minmax,
       .validation = 0,
       .seed = 7});
  check_same(
      "--steps 500 --batch all --optimizer adamw --weight-decay 0.3 --validation 0.3 --validation-last "
      "--patience 2",
      {.steps = 500,
       .batch = all_rows,
       .optimizer = {.rule = update_rule::adamw, .weight_decay = 0.3},
       .validation = 0.3,
       .validate_on_last_rows = true,
       .patience = 2});
  check_same("--steps 50 --validation penguins.csv", {.steps = 50, .validation_data = &data});
}

TEST_CASE("train --init goes on with its file's columns and scaling, and may replace that file") {
  const session in;
  in.tool(train_mass + " --steps 5 --out w");
  const network<spread> first(in / "w");
  in.shell("head -60 penguins.csv > few.csv");
  in.tool("spread train few.csv --init w --steps 5 --out w");
  const network<spread> second(in / "w");
  CHECK(second.metadata().scaling == first.metadata().scaling);
  CHECK(difference(second, first) > 0);
}

TEST_CASE("train --plot draws both loss curves") {
  const session in;
  in.tool(train_mass + " --steps 50 --out w --plot loss.svg");
  check_holds(in.read("loss.svg"), {"<svg", "training", "validation"});
}

TEST_CASE("a mistake gets the status 2 and one message, and loses nothing") {
  const session in;
  in.tool(train_mass + " --steps 1 --out w");
  const std::string weights = in.read("w"), table = in.read("penguins.csv");
  in.check_mistake("spread", {"summary", "train"});
  in.check_mistake("spread fit", {"fit", "not a command"});
  in.check_mistake(train_mass, {"--out"});
  in.check_mistake(train_mass + " --out w --epochs -3", {"--epochs"});
  in.check_mistake(train_mass + " --out w --batch many", {"--batch", "many"});
  in.check_mistake(train_mass + " --out w --optimizer lion", {"lion", "adamw"});
  in.check_mistake(train_mass + " --out w --optimizer sgd --rate 1e30", {"not finite"});
  in.check_mistake(train_mass + " --out w --plot loss.gif", {".png", ".svg"});
  in.check_mistake(train_mass + " --out w --checkpoint ./w", {"both"});
  in.check_mistake(train_mass + " --out nowhere/w", {"nowhere/w"});
  in.check_mistake(train_mass + " --out ./penguins.csv", {"penguins.csv", "input"});
  in.check_mistake("spread train penguins.csv --out w", {"--target"});
  in.check_mistake("spread train penguins.csv --target weight --out w", {"weight", "body_mass_g"});
  in.check_mistake("spread predict absent.csv --weights w", {"absent.csv"});
  in.check_mistake("spread predict penguins.csv --weights penguins.csv", {"penguins.csv"});
  in.check_mistake("spread predict penguins.csv --weights w --out w", {"input"});
  in.check_mistake("spread predict penguins.csv --weights w --until code", {"code", "logits"});
  in.check_mistake("regressor predict penguins.csv --weights w", {"other layers"});
  in.check_mistake("spread predict penguins.csv --weights w > /dev/full", {"space"});
  CHECK(in.read("w") == weights);
  CHECK(in.read("penguins.csv") == table);
}

TEST_CASE("bench reports its three times") {
  const std::string times = session().tool("regressor bench --batch 4 --json").out;
  for (const char* key : {"train_step_us", "predict_us", "input_gradient_us"})
    CHECK(number_at(times, key) > 0);
}
