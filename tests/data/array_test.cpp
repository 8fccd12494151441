#include <ingot/data/array.hpp>

#include "data/damage.hpp"
#include "data/readers.hpp"
#include "support/outside_data.hpp"
#include "support/refusal.hpp"

#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ingot::test {
namespace {

using namespace std::string_literals;
using extents = std::vector<std::size_t>;

template <class Number>
std::string bytes_of(const std::vector<Number>& values, bool big_endian = false) {
  std::string bytes;
  for (const Number& value : values) {
    std::string one(reinterpret_cast<const char*>(&value), sizeof value);
    if (big_endian) std::ranges::reverse(one);
    bytes += one;
  }
  return bytes;
}

std::string npy(const std::string& type, const std::string& shape, const std::string& data,
                bool fortran = false, char version = 1) {
  const std::string header = "{'descr': " + type + ", 'fortran_order': " + (fortran ? "True" : "False") +
                             ", 'shape': " + shape + "}\n";
  const std::string length = bytes_of<std::size_t>({header.size()}).substr(0, version == 1 ? 2 : 4);
  return "\x93NUMPY"s + version + '\0' + length + header + data;
}

std::string gzipped(const std::string& contents) {
  const temporary_folder folder;
  gzFile file = gzopen((folder / "z").c_str(), "w");
  gzfwrite(contents.data(), 1, contents.size(), file);
  gzclose(file);
  return contents_of(folder / "z");
}

samples read(const std::string& contents) { return read_array(temporary_folder().write("x.npy", contents)); }

template <class Number>
void check_type(const std::string& code) {
  const std::vector<Number> values{0, 1, 100, static_cast<Number>(std::is_signed_v<Number> ? -3 : 200)};
  for (const char order : {'<', '>'}) {
    for (const char version : {'\1', '\2', '\3'}) {
      CAPTURE(code, order);
      const samples array =
          read(npy("'"s + order + code + "'", "(2, 2)", bytes_of(values, order == '>'), false, version));
      CHECK(array.values == std::vector<float>(values.begin(), values.end()));
    }
  }
}

const std::string idx_sample = "\0\0\x08\x03\0\0\0\x02\0\0\0\x01\0\0\0\x02\x01\x02\x03\xFF"s;

TEST_CASE("npy is read in every real type, byte order and version") {
  check_type<std::uint8_t>("u1");
  check_type<std::int8_t>("i1");
  check_type<std::uint16_t>("u2");
  check_type<std::int16_t>("i2");
  check_type<std::uint32_t>("u4");
  check_type<std::int32_t>("i4");
  check_type<std::uint64_t>("u8");
  check_type<std::int64_t>("i8");
  check_type<float>("f4");
  check_type<double>("f8");
  CHECK(read(npy("'|b1'", "(2,)", "\0\1"s)).values == std::vector{0.F, 1.F});
  CHECK(read(npy("'>f2'", "()", "\xBE\x00"s)).values == std::vector{-1.5F});
  CHECK(read(npy("'<f16'", "(1,)", "\0\0\0\0\0\0\0\xC0\xFF\xBFunused"s)).values == std::vector{-1.5F});
}

TEST_CASE("Fortran order is read by rows") {
  CHECK(read(npy("'<f4'", "(2, 3)", bytes_of<float>({1, 4, 2, 5, 3, 6}), true)).values ==
        std::vector<float>{1, 2, 3, 4, 5, 6});

  std::vector<float> expected(5 * 2 * 3), stored(expected.size()), found;
  std::iota(expected.begin(), expected.end(), 0);
  for (std::size_t i = 0; i < expected.size(); ++i)
    stored[i / 6 + 5 * (i / 3 % 2) + 10 * (i % 3)] = expected[i];
  const temporary_folder folder;
  array_reader reader(folder.write("x.npy", npy("'<f4'", "(5, 2, 3)", bytes_of(stored), true)));
  for (samples chunk; !(chunk = reader.read(2)).empty();) {
    found.insert(found.end(), chunk.values.begin(), chunk.values.end());
  }
  CHECK(found == expected);
}

TEST_CASE("float64 arrays keep small differences between large values") {
  const samples array =
      read(npy("'<f8'", "(3,)", bytes_of<double>({1700000000.25, 1700000000.5, 1700000001})));
  CHECK(array.at(0, 0) == 1700000000.25);
  CHECK(array.at(2, 0) == 1700000001);
}

TEST_CASE("IDX is read gzipped or not") {
  const temporary_folder folder;
  for (const std::string& contents : {idx_sample, gzipped(idx_sample)}) {
    const auto path = folder.write("images-ubyte", contents);
    CHECK(is_array_file(path));
    CHECK(read_array(path).shape == extents{1, 2});
    CHECK(read_array(path).values == std::vector<float>{1, 2, 3, 255});
  }
  CHECK(read("\0\0\x0B\x01\0\0\0\x01\xFF\xFE"s).values == std::vector{-2.F});
  CHECK_FALSE(is_array_file(folder.write("table.csv", "a,b\n1,2\n")));
}

TEST_CASE("written arrays come back, however they are chunked") {
  const temporary_folder folder;
  std::mt19937 random = seeded(2);
  for (int trial = 0; trial < 20; ++trial) {
    extents shape(random() % 4);
    for (std::size_t& extent : shape) extent = 1 + random() % 5;
    const std::size_t width = samples{.shape = shape}.width();
    std::vector<float> values(width * (random() % 1000));
    for (float& value : values) value = std::normal_distribution<float>()(random);

    npy_writer writer(folder / "y.npy", shape);
    const std::size_t first = values.size() / width / 3 * width;
    writer.write(std::span(values).first(first));
    writer.write(std::span(values).subspan(first));
    writer.commit();
    const samples array = read_array(folder / "y.npy");
    CHECK(array.shape == shape);
    CHECK(array.values == values);
  }
}

TEST_CASE("a bad array is refused with its cause") {
  const auto refused = [](const std::string& contents, std::string_view cause) {
    check_refused([&] { read(contents); }, {"x.npy", cause});
  };
  refused("", "not a .npy");
  refused("PK\x03\x04", ".npz");
  refused(npy("'|O'", "(2,)", "pickle"), "Python objects");
  refused(npy("[('a', '<f4')]", "(1,)", "1234"), "named fields");
  refused(npy("'<c8'", "(1,)", "12345678"), "real numbers");
  refused(npy("'<f4'", "(1000000000000, 3)", "1234"), "truncated");
  refused(npy("'<f4'", "(4294967296, 4294967296)", ""), "truncated");
  refused(npy("'<f4'", "(-1,)", ""), "damaged");
  refused(npy("'<f4'", "(1,)", "12345678"), "holds more");
  refused(npy("'<f4'", "(1000000000000, 0)", ""), "a row has 0 values");
  refused(gzipped("\0\0\x08\x01\x7F\0\0\0"s), "truncated");
  refused(gzipped(idx_sample).substr(0, 25), "truncated");
}

TEST_CASE("two arrays make a data set") {
  const temporary_folder folder;
  write_npy(folder / "x.npy", std::vector<float>{1, 2, NAN, 4, 5, 6}, {3, 2});
  write_npy(folder / "y.npy", std::vector<float>{0, 1, 2}, {3});
  const dataset data = read_arrays(folder / "x.npy", folder / "y.npy");
  CHECK(data.inputs.values == std::vector<float>{1, 2, 5, 6});
  CHECK(data.targets.values == std::vector<float>{0, 2});
  CHECK(data.notes == std::vector{"left out 1 of 3 rows for missing values (NaN)"s});

  write_npy(folder / "y.npy", std::vector<float>{0, 1}, {2});
  check_refused([&] { read_arrays(folder / "x.npy", folder / "y.npy"); }, {"has 3 rows", "y.npy has 2"});
}

TEST_CASE("damaged arrays are survived") {
  check_survives_damage(npy("'>i2'", "(3, 2)", "aabbccddeeff", true), read_all_rows);
  check_survives_damage(idx_sample, read_all_rows);
  check_survives_damage(gzipped(idx_sample), read_all_rows);
}

TEST_CASE("files that NumPy wrote are read") {
  int checked = 0;
  for (const auto& entry : std::filesystem::directory_iterator(outside_data("formats/npy"))) {
    const std::string name = entry.path().filename();
    CAPTURE(name);
    if (name.starts_with("ragged")) check_refused([&] { read_array(entry); }, {"Python objects"});
    if (!name.starts_with("data_")) continue;
    const samples array = read_array(entry);
    std::vector<float> expected(array.values.size());
    std::iota(expected.begin(), expected.end(), expected.size() == 1 ? 42 : 0);
    if (name.ends_with("2x3_forder.npy")) expected = {0, 2, 4, 1, 3, 5};
    CHECK(array.values == expected);
    ++checked;
  }
  CHECK(checked > 80);
}

}  // namespace
}  // namespace ingot::test
