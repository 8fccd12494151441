// From columns to a data set.
#include <ingot/data/csv.hpp>

#include "support/outside_data.hpp"
#include "support/refusal.hpp"
#include "support/temporary_folder.hpp"

#include <cmath>
#include <set>

namespace ingot::test {
namespace {

using floats = std::vector<float>;
using strings = std::vector<std::string>;

class tables {
 protected:
  std::filesystem::path file(std::string_view contents) const { return folder_.write("t.csv", contents); }

 private:
  temporary_folder folder_;
};

std::string repeated(std::string_view line, int times) {
  std::string text;
  while (times-- > 0) text += line;
  return text;
}

TEST_CASE_METHOD(tables, "columns take their roles") {
  const auto path = file("a,box,sex,y\n1,2,m,cat\n4,5,f,dog\n");
  const dataset data = read_csv(path, {.targets = {"y"}, .black_box = {"box"}});
  CHECK(data.schema == schema{{{"a"}, {"sex", {"f", "m"}}}, {{"y", {"cat", "dog"}}}, {{"box"}}});
  CHECK(data.inputs.values == floats{1, 0, 1, 4, 1, 0});
  CHECK(data.targets.values == floats{0, 1});
  CHECK(data.black_box.values == floats{2, 5});
  CHECK(read_csv(path, {.features = {"box", "1"}}).inputs.values == floats{2, 1, 5, 4});
  CHECK(read_csv(path, {.features = {"a"}, .categorical = {"a"}}).inputs.values == floats{1, 0, 0, 1});

  check_refused([&] { read_csv(path, {.features = {"a", "p", "q"}}); }, {R"(no column "p", "q")", "\"box\""});
  check_refused([&] { read_csv(path, {.features = {"a"}, .targets = {"A"}}); }, {"given twice"});
  check_refused([&] { read_csv(path, {.targets = {"y"}, .input_width = 3}); },
                {"takes 3 inputs", "give 4", "\"a\": 1", R"("sex": 2 ("f", "m"))"});
}

TEST_CASE_METHOD(tables, "numbers can be labels") {
  const auto path = file("x,y\n1,10\n2,9.0\n3,9\n4,-1\n");
  const dataset data = read_csv(path, {.targets = {"y"}, .class_count = 3});
  CHECK(data.schema.targets[0].categories == strings{"-1", "9", "10"});
  CHECK(data.targets.values == floats{2, 1, 1, 0});
  CHECK(read_csv_as(path, data.schema).targets.values == data.targets.values);
  check_refused([&] { read_csv(path, {.targets = {"y"}, .class_count = 2}); }, {"2 classes", "3 labels"});
  check_refused([&] { read_csv(file("x,y\n1,0\n2,1\n3,l\n"), {.targets = {"y"}, .class_count = 3}); },
                {"line 4"});
}

TEST_CASE_METHOD(tables, "a stray word is an error wherever it stands") {
  const std::string numbers = repeated("1,2\n", 2000);
  check_refused([&] { read_csv(file("a,b\n1,oops\n" + numbers)); }, {"line 2, column 2 (\"b\")", "\"oops\""});
  check_refused([&] { read_csv(file("a,b\n" + numbers + "1,oops\n")); }, {"line 2002, column 2"});
  check_refused([&] { read_csv(file("a,b\n" + repeated("1,\n", 900) + "1,oops\n" + numbers)); },
                {"line 902"});
  CHECK(read_csv(file("a,b\n" + repeated("1,\n", 900) + "1,x\n2,y\n")).inputs.width() == 3);
}

TEST_CASE_METHOD(tables, "rows with missing values are left out and counted") {
  const dataset data =
      read_csv(file("a,b,unused\n1,x,\n,z,1\nNA,x,1\nNaN,?,1\n5,y,1\n"), {.features = {"a", "b"}});
  CHECK(data.inputs.values == floats{1, 1, 0, 5, 0, 1});
  CHECK(data.notes ==
        strings{R"(left out 3 of 5 rows for missing values: 3 in column "a", 1 in column "b")"});
  check_refused([&] { read_csv(file("a,b\n1,\n2,\n")); }, {"every row", "2 in column \"b\""});
}

TEST_CASE_METHOD(tables, "new files are read by name, in chunks that keep every row") {
  const schema columns{.features = {{"a"}, {"Flag", {"False", "True"}}}};
  csv_reader reader(file("when,flag,A\n2024-01-01,TRUE,1\n2024-01-02,,2\n,,\n2024-01-04,False,4\n,,\n"),
                    columns);
  const dataset first = reader.read(3);
  CHECK(first.rows() == 3);
  CHECK(first.inputs.values[2] == 1);
  CHECK(first.incomplete_rows == std::vector<std::size_t>{1, 2});
  CHECK(reader.read(3).inputs.values == floats{4, 1, 0});
  CHECK(reader.read(3).rows() == 0);

  check_refused([&] { csv_reader(file("a,flag\n1,maybe\n"), columns).read(9); },
                {"line 2", "\"maybe\" was not seen", "\"True\""});
  CHECK(csv_reader::of_numbers(file("a,b\n1,2\n"), {.input_width = 2}).read(9).inputs.values == floats{1, 2});
}

TEST_CASE_METHOD(tables, "accents may be spelled either way, and names in either case") {
  const dataset data = read_csv(file("TEMPE\u0301RATURE,y\ncafe\u0301,a\ncafé,A\n"),
                                {.features = {"température"}, .targets = {"y"}});
  CHECK(data.schema.features[0].categories == strings{"café"});
  CHECK(data.notes == strings{R"(column "y" has both "A" and "a", which count as two categories)"});
  CHECK(csv_reader(file("Température\nCAFÉ\n"), {.features = data.schema.features}).read(1).inputs.values ==
        floats{1});
}

TEST_CASE_METHOD(tables, "timestamps keep their differences") {
  std::string contents = "kind,t\nx,0\n";
  for (int row = 1; row < 40'000; ++row) contents += "y," + std::to_string(1700000000 + row * 0.25) + "\n";
  const dataset data = read_csv(file(contents));
  CHECK(data.inputs.at(1, 2) == 1700000000.25);
  CHECK(data.inputs.at(39'999, 2) == 1700009999.75);
  CHECK(data.inputs.at(39'999, 1) == 1);
}

TEST_CASE_METHOD(tables, "columns can be read as they are") {
  const raw_columns found =
      read_columns(file("date,close,Name\n1970-01-02,1.5,NA\n2000/3/1 06:00:00-06:00,,007\n"),
                   {.numbers = {"close"}, .texts = {"name"}, .dates = {"date"}});
  CHECK(found.dates[0] == std::vector{1.0, 11017.5});
  CHECK(found.texts[0] == strings{"NA", "007"});
  CHECK(std::isnan(found.numbers[0][1]));
  for (const std::string date : {"01/02/2024", "2023-02-29", "2024-01-01 25:00"}) {
    check_refused([&] { read_columns(file("d\n" + date), {.dates = {"d"}}); }, {"line 2", "year first"});
  }
}

TEST_CASE("published tables are read") {
  const dataset wine =
      read_csv(outside_data("tabular/winequality-red.csv"), {.targets = {"quality"}, .class_count = 6});
  CHECK(wine.rows() == 1599);
  CHECK(wine.inputs.width() == 11);

  const dataset cars = read_csv(outside_data("tabular/auto_imports.csv"), {.targets = {"26"}});
  CHECK(cars.rows() == 159);
  CHECK(cars.schema.features[3].categories == strings{"diesel", "gas"});

  const auto penguins = outside_data("tabular/penguins_raw.csv");
  CHECK(read_csv(penguins, {.features = {"sex", "body mass (g)"}, .targets = {"species"}}).rows() == 333);
  check_refused([&] { read_csv(penguins, {.targets = {"species"}}); }, {"\"Date Egg\" holds dates"});

  const raw_columns prices =
      read_columns(outside_data("tabular/sp500_5yr.csv"), {.texts = {"name"}, .dates = {"date"}});
  CHECK(std::set(prices.texts[0].begin(), prices.texts[0].end()).size() == 505);
  CHECK(std::set(prices.dates[0].begin(), prices.dates[0].end()).size() == 1259);
}

}  // namespace
}  // namespace ingot::test
