#include <ingot/data/time_series.hpp>

#include "support/refusal.hpp"
#include "support/temporary_folder.hpp"

namespace ingot::test {
namespace {

std::vector<time_series> read(const std::string& rows) {
  const temporary_folder folder;
  folder.write("prices.csv", "Close,Date,Name\n" + rows);
  return read_series(folder / "prices.csv", {.name = "name", .date = "date", .value = "close"});
}

}  // namespace

TEST_CASE("a long table gives its series by name, in order of time") {
  const auto all = read("3,2024-02-01,NA\n7,2024-01-02,B\n1,2023-12-31,NA\n,2024-01-03,B\n2,2024-01-15,NA\n");
  REQUIRE(all.size() == 2);
  CHECK(all[0].name == "B");
  CHECK(all[0].values == std::vector<double>{7});
  CHECK(all[1].name == "NA");
  CHECK(all[1].values == std::vector<double>{1, 2, 3});
}

TEST_CASE("a long table that does not make series is refused") {
  check_refused([] { read("1,2024-01-02,A\n2,2024-01-02,A\n"); }, {"prices.csv", "two values", "2024-01-02"});
  check_refused([] { read("1,2024-01-02,A\n2,,A\n"); }, {"row 2", "date"});
  check_refused([] { read("1,2024-01-02,A\n2,2024-01-03,\n"); }, {"row 2", "name"});
  check_refused([] { read("1,2024-01-02,A\n2,2024-01-03,a\n"); }, {"letter case"});
  check_refused([] { read("NA,2024-01-02,A\n"); }, {"close", "no values"});
}

TEST_CASE("windows stay inside their series and keep every digit") {
  const std::vector<time_series> all{
      {.values = {1, 2, 3, 4, 5, 6}}, {.values = {7, 8}}, {.values = {9, 10, 11}}};
  CHECK(sliding_windows(all, 3, 2).values == std::vector<float>{1, 2, 3, 3, 4, 5, 9, 10, 11});
  CHECK(sliding_windows(all, 6).rows() == 1);
  check_refused([&] { sliding_windows(all, 7); }, {"no series has the 7 values"});
  check_refused([&] { sliding_windows(all, 3, 0); }, {"stride"});

  const std::vector<time_series> times{{.values = {1700000000.25, 1700000000.5, 1700000000.75}}};
  const samples windows = sliding_windows(times, 2);
  CHECK(windows.row(1) == std::vector{1700000000.5, 1700000000.75});
  CHECK(windows.column(0) == std::vector{1700000000.25, 1700000000.5});
  check_refused([&] { windows.column(2); }, {"no column 2 among 2 columns"});
}

}  // namespace ingot::test
