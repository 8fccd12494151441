#include <ingot/data/safetensors.hpp>

#include "data/damage.hpp"
#include "data/readers.hpp"
#include "support/refusal.hpp"

#include <cmath>

namespace ingot::test {
namespace {

using namespace std::string_literals;

std::string file_of(const std::string& header, const std::string& data) {
  const std::uint64_t length = header.size();
  return std::string(reinterpret_cast<const char*>(&length), sizeof length) + header + data;
}

std::string one_tensor(const std::string& type, const std::string& shape, const std::string& offsets) {
  return R"({"w":{"dtype":")" + type + R"(","shape":)" + shape + R"(,"data_offsets":)" + offsets + "}}";
}

TEST_CASE("tensors and metadata come back exactly") {
  const temporary_folder folder;
  std::mt19937 random = seeded(1);
  std::vector<double> doubles(3 * 7001);  // more than one block of a converting read
  for (double& value : doubles) value = std::normal_distribution()(random);
  const std::vector<float> floats{1.5F, -2, 1e-40F};
  const std::vector<std::int64_t> count{(std::int64_t{1} << 60) + 1};
  const std::vector<tensor_view> tensors{
      {"0.bias", {3}, floats}, {"0.weight", {3, 7001}, doubles}, {"n", {}, count}, {"none", {0, 2}, {}}};
  const string_map metadata{{"columns", "\"größe\"\n"}};
  write_safetensors(folder / "w", tensors, metadata);

  const safetensors_reader file(folder / "w");
  CHECK(file.metadata() == metadata);
  CHECK(file.tensor("0.weight").shape == std::vector<std::size_t>{3, 7001});
  CHECK(file.tensor("0.weight").offset % sizeof(double) == 0);
  CHECK(file.values<double>("0.weight") == doubles);
  CHECK(file.values<float>("0.weight") == std::vector<float>(doubles.begin(), doubles.end()));
  CHECK(file.values<float>("0.bias") == floats);
  CHECK(file.values<std::int64_t>("n") == count);
  CHECK(file.values<float>("none").empty());
  check_refused([&] { file.tensor("1.bias"); }, {"no tensor \"1.bias\""});
}

TEST_CASE("half-precision weights are widened") {
  const temporary_folder folder;
  const auto values = [&](const std::string& type, const std::string& data) {
    const auto path = folder.write("w", file_of(one_tensor(type, "[4]", "[0,8]"), data));
    return safetensors_reader(path).values<float>("w");
  };
  CHECK(values("F16", "\x00\x3E\xFF\x7B\x01\x80\x00\x7C"s) ==
        std::vector{1.5F, 65504.F, -0x1p-24F, INFINITY});
  CHECK(values("BF16", "\xC0\x3F\x00\xC0\x01\x00\x80\xFF"s) == std::vector{1.5F, -2.F, 0x1p-133F, -INFINITY});
}

TEST_CASE("a bad safetensors file is refused with its cause") {
  const temporary_folder folder;
  const auto refused = [&](const std::string& contents, std::string_view cause) {
    check_refused([&] { read_all_tensors(folder.write("bad.safetensors", contents)); },
                  {"bad.safetensors", cause});
  };
  refused("", "not a safetensors file");
  refused("PK\x03\x04 a zip archive", "torch.save");
  refused("\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x7F{}", "truncated");
  refused(file_of("{\"w\":", ""), "damaged");
  refused(file_of(R"({"__metadata__":{"a":1}})", ""), "damaged");
  refused(file_of("{\"w\":" + std::string(100'000, '[') + std::string(100'000, ']') + "}", ""), "damaged");
  refused(file_of(one_tensor("F32", "[1000000000]", "[0,4000000000]"), "1234"), "truncated");
  refused(file_of(one_tensor("F32", "[4294967296,4294967296]", "[0,0]"), ""), "does not fit");
  refused(file_of(one_tensor("F32", "[-1]", "[0,4]"), "1234"), "invalid shape");
  refused(file_of(one_tensor("C64", "[1]", "[0,8]"), "12345678"), "C64");
  refused(file_of(one_tensor("F32", "[1]", "[4,8]"), "12345678"), "unused");
}

TEST_CASE("damaged safetensors files are survived") {
  const temporary_folder folder;
  const std::vector<float> values{1, 2, 3, 4};
  const std::vector<tensor_view> tensors{{"a", {2, 2}, values}, {"b", {4}, values}};
  write_safetensors(folder / "w", tensors, {{"key", "value"}});
  check_survives_damage(contents_of(folder / "w"), read_all_tensors);
}

}  // namespace
}  // namespace ingot::test
