// One table, saved in many ways.
#include <ingot/data/csv.hpp>
#include <ingot/data/csv_writer.hpp>

#include "data/damage.hpp"
#include "data/readers.hpp"
#include "support/outside_data.hpp"
#include "support/refusal.hpp"

#include <catch2/generators/catch_generators.hpp>
#include <nlohmann/json.hpp>

#include <bit>
#include <cmath>

namespace ingot::test {
namespace {

using floats = std::vector<float>;
using strings = std::vector<std::string>;

dataset read(std::string_view contents, const csv_options& options = {}) {
  return read_csv(temporary_folder().write("t.csv", contents), options);
}

void refused(std::string_view contents, std::initializer_list<std::string_view> phrases) {
  CAPTURE(contents.substr(0, 100));
  check_refused([&] { read(contents); }, phrases);
}

TEST_CASE("each way of saving a table gives the clean result") {
  const std::string contents = GENERATE(
      "size,kind,unit price\n1.5,b,10\n-2.25,a,20\n3,b,30\n",
      "size,kind,unit price\r\n1.5,b,10\r\n-2.25,a,20\r\n3,b,30",
      "size,kind,unit price\r1.5,b,10\r-2.25,a,20\n3,b,30\r",
      "\xEF\xBB\xBF\"size\",\"kind\",\"unit price\"\n\"1.5\",\"b\",\"10\"\n\"-2.25\",a,20\n3,b,30\n",
      "size;kind;unit price\n1.5;b;10\n-2.25;a;20\n3;b;30\n",
      "size;kind;unit price\n1,5;b;10,0\n-2,25;a;20,0\n3,000;b;30,0\n",
      "size\tkind\tunit price\n1,5\tb\t10\n-2,25\ta\t20\n3\tb\t30\n",
      "size,kind,unit price\n\"1,5\",b,10\n\"-2,25\",a,20\n3,b,30\n",
      "\n\nsize,kind,unit price\n\n1.5,b,10\n  \n-2.25,a,20\n3,b,30\n\n,,\n,,\n",
      " Size , KIND, Unit_Price\n +1.5 , \"b\" , 1e1\n-2.25, a, 20\n3., b , 30\n",
      "size,\tkind,\tunit price\n1.5,\tb,\t10\n-2.25,\ta,\t20\n3,\tb,\t30\n",
      "Prices, 2024\n\nsize,kind,unit price\n1.5,b,10\n-2.25,a,20\n3,b,30\n",
      "Prices,,\nRows,3,\n,,\nsize,kind,unit price\n1.5,b,10\n-2.25,a,20\n3,b,30\n",
      "sep=;\nsize;kind;unit price\n1,5;b;10\n-2,25;a;20\n3;b;30\n",
      ",size,kind,unit price\n0,1.5,b,10\n1,-2.25,a,20\n2,3,b,30\n",
      "Unnamed: 0,size,kind,unit price\n0,1.5,b,10\n1,-2.25,a,20\n2,3,b,30\n",
      "\"\",\"size\",\"kind\",\"unit price\"\n\"1\",1.5,\"b\",10\n\"2\",-2.25,\"a\",20\n\"3\",3,\"b\",30\n",
      "\"size\",\"kind\",\"unit price\"\n\"x\",1.5,\"b\",10\n\"y\",-2.25,\"a\",20\n\"z\",3,\"b\",30\n",
      "size,kind,unit price,\n1.5,b,10,\n-2.25,a,20\n3,b,30,\n",
      "size,kind,unit price\n1.5,b,10,\n-2.25,a,20,\n3,b,30,\n",
      "# unit price,size,kind\n10,1.5,b\n20,-2.25,a\n30,3,b\n");
  CAPTURE(contents);
  const dataset data = read(contents, {.targets = {"unit price"}});
  CHECK(data.inputs.values == floats{1.5, 0, 1, -2.25, 1, 0, 3, 0, 1});
  CHECK(data.targets.values == floats{10, 20, 30});
  CHECK(read(contents).inputs.values.size() == 12);  // with no name to go by
}

TEST_CASE("thousands separators are read where the decimal mark is beyond doubt") {
  const std::string rows =
      GENERATE("\"1,200.5\",\"5,000\"\n−2,\"-1,000,000\"\n", "1.200,5;5.000\n-2;-1.000.000\n",
               "1\u00A0200,5;5 000\n-2;-1\u202F000\u202F000\n", "1'200.5\t5'000\n-2\t-1’000’000\n");
  CAPTURE(rows);
  CHECK(read(rows).inputs.values == floats{1200.5, 5000, -2, -1e6});
}

TEST_CASE("a table with no header has numbered columns and loses no row") {
  const std::string contents = GENERATE("1.5,b,10\n-2.25,a,20\n", "1,5;b;10,0\n-2,25;a;20,0\n",
                                        "Prices,,\n1.5,b,10\n-2.25,a,20\n", "1.5,b,10,\n-2.25,a,20,\n");
  CAPTURE(contents);
  const dataset data = read(contents, {.targets = {"3"}});
  CHECK(data.inputs.values == floats{1.5, 0, 1, -2.25, 1, 0});
  CHECK(data.schema.features[0].name == "1");
  check_refused([&] { read(contents, {.targets = {"price"}}); }, {"no column \"price\"", "no header"});
}

TEST_CASE("an empty row between a title and a table with no header is not one of its rows") {
  const temporary_folder folder;
  auto reader = csv_reader::of_numbers(folder.write("table.csv", "Prices,,\n,,\n1,2,3\n4,5,6\n"), {});
  CHECK(reader.read(9).inputs.values == floats{1, 2, 3, 4, 5, 6});
}

TEST_CASE("headers are told from data") {
  CHECK(read("0,1,2\n3,4,5\n").rows() == 2);
  CHECK(read("0,1,2\n0.5,0.25,5\n").rows() == 1);
  CHECK(read(",0,1\n0,5,6\n").inputs.values == floats{5, 6});
  CHECK(read("400,410,420,y\n1,2,3,4\n", {.targets = {"y"}}).rows() == 1);
  CHECK(read("1,5;2,5\n3,5;4,5\n").inputs.values == floats{1.5, 2.5, 3.5, 4.5});
  CHECK(read("colour,shape\nred,round\nblue,flat\n").rows() == 2);
  CHECK(read("red,round\nblue,flat\nred,flat\n").rows() == 3);
  CHECK(read("x\n1\n2\n").inputs.values == floats{1, 2});
  CHECK(read("a,,\nb,1,2\nc,3,4\n").rows() == 2);
  refused("1,oops,3\n4,5,6\n7,8,9\n", {"line 1, column 2", "\"oops\""});
}

TEST_CASE("an ambiguous or broken table is refused with its cause") {
  refused("", {"t.csv", "no table"});
  refused("a,b\n", {"no rows"});
  refused(
      "\xFF\xFE"
      "a",
      {"UTF-16"});
  refused("PK\x03\x04", {"workbook"});
  refused(
      "gr\xF6\xDF"
      "e,b\n1,2\n",
      {"line 1", "UTF-8"});
  refused("a,b\n1,caf\xE9\n", {"line 2", "UTF-8"});
  refused("a,a\n1,2\n", {"more than one column is named \"a\""});
  refused("a,b\n1,\"x\ny\"\n3\n", {"line 4 has 1 cell", "header has 2"});
  refused("a,b\n1,234.5,2\n2,345.5,3\n", {"line 2 has 3 cells", "in quotes"});
  refused("a,b\n1,2\n3,\"4\n5,6\n", {"line 3", "never closed"});
  refused("a,b\n\"1,234\",2\n\"2,345\",3\n", {"line 2, column 1", "thousands separator"});
  refused("a;b\n1.234;2\n950;3\n", {"\"1.234\"", "thousands separator"});
  refused("a;b\n1.234;2,5\n2.5;3,5\n", {"\"1.234\"", "thousands separator"});
  refused("a;b\n1,5;2,5\n2.5;3,5\n", {"line 3", "decimal mark is ','"});
  refused("a,b\n1.5,\"12,34,5\"\n", {"not a plain number"});
  refused("a,b\n$5,2\n$6,3\n", {"\"$5\" is not a plain number"});
  refused("a,b\n1.5 mm,2\n2.5 mm,3\n", {"units"});
  refused("a,b\nmm,kg\n1,2\n3,4\n", {"line 2", "\"mm\""});
  refused("a,b\nx,1\ny,2\nTotal,3\n", {"line 4", "totals"});
  refused("a,b\n1,2\n1e39,3\n", {"line 3", "too large"});
  refused("a,b\n1,2\n-inf,3\n", {"line 3", "infinite"});
  for (const char* date :
       {"2024-01-31", "31/01/2024", "1/31/24", "31 Jan 2024", "2024-01-31T10:00:00Z", "10:30"}) {
    refused(std::string("when,b\n") + date + ",2\n", {"\"when\" holds dates"});
  }
}

TEST_CASE("tables past the limits are refused") {
  refused("a\n" + std::string(17 << 20, '1'), {"line 2", "limit"});
  refused(std::string(1'000'000, ','), {"limit of 1000000 columns"});
  std::string names = "id\n";
  for (int row = 0; row <= 30'000; ++row) names += "n" + std::to_string(row) + "\n";
  refused(names, {"\"id\" is over the limit of 30000 categories"});
}

TEST_CASE("random cells come back from the writer, across the reader's buffers") {
  const temporary_folder folder;
  std::mt19937 random = seeded(3);
  strings texts(40'000);
  floats numbers;
  csv_writer writer(folder / "t.csv", strings{"text", "number"});
  for (std::string& text : texts) {
    for (std::size_t length = random() % 12; length > 0; --length) text += "ab ,;\t\"\r\n"[random() % 9];
    text.insert(0, "x").append("é");
    const auto number = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
    numbers.push_back(std::isfinite(number) ? number : 0);
    writer.text(text);
    writer.number(numbers.back());
    writer.end_row();
  }
  writer.commit();
  const raw_columns found = read_columns(folder / "t.csv", {.numbers = {"number"}, .texts = {"text"}});
  CHECK((found.texts[0] == texts));
  CHECK((floats(found.numbers[0].begin(), found.numbers[0].end()) == numbers));
}

TEST_CASE("decimals of every length are rounded as strtod rounds them") {
  std::mt19937 random = seeded(5);
  std::string contents = "x\n";
  std::vector<double> expected;
  while (expected.size() < 20'000) {
    std::string cell(1 + random() % 20, '0');
    for (char& digit : cell) digit = static_cast<char>('0' + random() % 10);
    if (random() % 4 > 0) cell.insert(random() % (cell.size() + 1), ".");
    if (random() % 2 > 0) cell.insert(0, "-");
    contents += cell + '\n';
    expected.push_back(std::strtod(cell.c_str(), nullptr));
  }
  CHECK(
      (read_columns(temporary_folder().write("t.csv", contents), {.numbers = {"x"}}).numbers[0] == expected));
  for (const std::string cell :
       {"-", ".", "-.", "1.2.3", "1-2", "--1", "1x2", "1.2345678x9", "1.2é", "1.2\"3"})
    refused("x\n1\n2\n" + cell, {"line 4"});
}

TEST_CASE("written text is never a formula, and no row is blank") {
  const temporary_folder folder;
  csv_writer writer(folder / "t.csv", strings{"=A1"});
  for (const char* text : {"@SUM(A1)", " +1+1", "-1", "a;=B2", "a-b"}) {
    writer.text(text);
    writer.end_row();
  }
  writer.number(NAN);
  writer.end_row();
  writer.commit();
  CHECK(contents_of(folder / "t.csv") == "'=A1\n'@SUM(A1)\n' +1+1\n-1\n\"a;'=B2\"\na-b\n\"\"\n");
}

TEST_CASE("damaged tables are survived") {
  check_survives_damage("Title\na;\"b \"\"c\"\"\";d\r\nNA;x;1,5\n?;\"y\nz\";-2e3\n;x;4\n7;x;5\n",
                        read_all_cells);
  check_survives_damage("when\n2024-01-31 10:00:05.5+01:00\n",
                        [](const auto& path) { read_columns(path, {.dates = {"when"}}); });
}

TEST_CASE("csv-spectrum's files give their expected cells") {
  int checked = 0;
  for (const auto& entry : std::filesystem::directory_iterator(outside_data("formats/csv-spectrum"))) {
    std::filesystem::path path = entry;
    if (path.extension() != ".json") continue;
    const auto rows = nlohmann::json::parse(contents_of(path));
    CAPTURE(path.replace_extension(".csv"));
    for (const auto& [name, first] : rows[0].items()) {
      strings expected;
      for (const auto& row : rows) expected.push_back(row[name]);
      CHECK(read_columns(path, {.texts = {name}}).texts[0] == expected);
    }
    ++checked;
  }
  CHECK(checked == 11);
}

}  // namespace
}  // namespace ingot::test
