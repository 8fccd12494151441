#include <ingot/data/dataset.hpp>

#include "support/refusal.hpp"

namespace ingot::test {
namespace {

using floats = std::vector<float>;
using doubles = std::vector<double>;

TEST_CASE("a data set is made from the caller's values") {
  const dataset data = make_dataset(3, floats{1, 2, 3, 4, 5, 6}, floats{7, 8, 9});
  CHECK(data.inputs.width() == 2);
  const dataset some = select_rows(data, std::vector<std::size_t>{2, 0});
  CHECK(some.inputs.values == floats{5, 6, 1, 2});
  CHECK(some.targets.values == floats{9, 7});
  CHECK(make_dataset(2, floats{1, 2}).targets.empty());
  check_refused([] { make_dataset(2, floats{1, 2, 3}); }, {"3 inputs", "2 rows"});
}

TEST_CASE("only a column far from zero has an origin, which an outlier does not move") {
  doubles values{0, 0.1};
  for (int row = 1; row < 50; ++row) values.insert(values.end(), {1700000000 + row * 0.25, row * 0.1});
  const samples rows = make_samples(values, {2});
  for (std::size_t row = 1; row < 50; ++row) CHECK(rows.at(row, 0) == values[2 * row]);
  CHECK(rows.origin(1) == 0);
  CHECK(make_samples(doubles{1, 1, 1, 1}, {}).origins.empty());
}

TEST_CASE("a table's numbers become labels as they were written") {
  dataset data = make_dataset(4, doubles{1, 2, 3, 4}, doubles{5000.3, 5000.1, 5000.3, 5000.2});
  data.schema.targets = {{"grade"}};
  check_refused([&] { make_classes(data, 2); }, {"2 classes", "\"grade\" has 3 labels"});
  make_classes(data, 3);
  CHECK(data.schema.targets[0].categories == std::vector<std::string>{"5000.1", "5000.2", "5000.3"});
  CHECK(data.targets.values == floats{2, 0, 2, 1});
  CHECK(data.targets.origins.empty());
}

TEST_CASE("an array's targets must be indices of classes") {
  dataset data = make_dataset(2, doubles{1, 2}, doubles{5000, 5001});
  check_refused([&] { make_classes(data, 5001); }, {"row 2 is 5001", "0 to 5000"});
  make_classes(data, 5002);
  CHECK(data.targets.values == floats{5000, 5001});
}

TEST_CASE("a schema's stored form is fixed") {
  const schema columns{.features = {{"größe"}, {"sex", {"f", "m"}}}, .targets = {{"y"}}};
  const std::string stored =
      R"({"black_box":[],"features":[{"name":"größe"},{"categories":["f","m"],"name":"sex"}],"targets":[{"name":"y"}]})";
  CHECK(to_json(columns) == stored);
  CHECK(schema_from_json(stored) == columns);
  check_refused([] { schema_from_json(R"({"features":[1]})"); }, {"damaged"});
}

}  // namespace
}  // namespace ingot::test
