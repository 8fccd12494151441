#include <ingot/data/safetensors.hpp>
#include <iterator>

#include "runtime/rows.hpp"

using namespace ingot;
using namespace ingot::test;

namespace {

/// A file's tensors and metadata, to be altered and written again.
struct editable_file {
  explicit editable_file(const std::filesystem::path& path) {
    const safetensors_reader file(path);
    metadata = file.metadata();
    for (const auto& [key, tensor] : file.tensors()) tensors[key] = {tensor.shape, file.values<double>(key)};
  }

  std::filesystem::path write(const std::filesystem::path& path) const {
    std::vector<tensor_view> views;
    views.reserve(tensors.size());
    for (const auto& [key, tensor] : tensors) views.push_back({key, tensor.shape, std::span(tensor.values)});
    write_safetensors(path, views, metadata);
    return path;
  }

  struct entry {
    std::vector<std::size_t> shape;
    std::vector<double> values;
  };
  std::map<std::string, entry> tensors;
  string_map metadata;
};

}  // namespace

TEST_CASE("saving and loading keeps parameters, scaling and columns") {
  const temporary_folder folder;
  const dataset data = penguin_species();
  network<classifier> net;
  fit(net, data, {.steps = 30});
  net.save(folder / "w");
  network<classifier> loaded(folder / "w");
  CHECK(difference(loaded, net) == 0);
  CHECK(loaded.metadata().scaling == net.metadata().scaling);
  CHECK(loaded.metadata().columns == data.schema);
  CHECK(predictions(loaded, data.inputs.values) == predictions(net, data.inputs.values));
  CHECK(safetensors_reader(folder / "w").metadata().at("ingot.format") == "1");
}

TEST_CASE("PyTorch's weights load from doubles, and without batch norm's counter") {
  const temporary_folder folder;
  editable_file file(fixtures / "classifier.safetensors");
  file.tensors.erase("1.num_batches_tracked");
  const network<classifier> net(file.write(folder / "w"));
  network<classifier> expected(fixtures / "classifier.safetensors");
  expected.set("1.num_batches_tracked", {0});
  CHECK(difference(net, expected) == 0);
  CHECK(net.metadata().imported);
  CHECK(net.metadata().scaling == scaling{});
}

TEST_CASE("a file that does not fit is refused with every fault, and changes nothing") {
  const temporary_folder folder;
  network<classifier> net(fixtures / "version_1.safetensors");
  const network<classifier> before = net;
  editable_file file(fixtures / "classifier.safetensors");
  const auto check_load = [&](std::initializer_list<std::string_view> phrases) {
    check_refused([&] { net.load(file.write(folder / "w")); }, phrases);
  };

  SECTION("tensors") {
    file.tensors.erase("1.bias");
    file.tensors.erase("3.bias");
    file.tensors["0.bias"] = file.tensors["extra"] = {{1}, {0}};
    file.tensors["0.weight"].shape = {5, 8};
    file.tensors["1.weight"] = {{1}, {0}};
    check_load({"missing: 1.bias, 3.bias", "unused: 0.bias, extra", "0.weight is [5, 8], not [8, 5]",
                "1.weight is [1], not [8]"});
  }
  SECTION("values") {
    file.tensors["0.weight"].values[7] = NAN;
    file.tensors["3.bias"].values[0] = 1e300;
    check_load({"not finite", "0.weight, 3.bias"});
  }
  SECTION("a later format") {
    file.metadata["ingot.format"] = "2";
    check_load({"version 2", "later"});
  }
  SECTION("damaged metadata") {
    file = editable_file(fixtures / "version_1.safetensors");
    file.metadata["ingot.scaling"] = "{\"inputs\": 3}";
    check_load({"ingot.scaling", "damaged"});
  }
  SECTION("a checkpoint") {
    check_refused([&] { net.load(fixtures / "version_1.checkpoint"); }, {"is a checkpoint"});
  }
  CHECK(difference(net, before) == 0);
  CHECK(net.metadata().scaling == before.metadata().scaling);
}

TEST_CASE("weights of equal shapes that were trained for other layers are refused") {
  const temporary_folder folder;
  network<regressor>().save(folder / "w");
  check_refused([&] { network<spread>().load(folder / "w"); }, {"other layers", "tanh", "relu"});
}

TEST_CASE("broken weights are never written, and a failed save leaves the earlier file") {
  const temporary_folder folder;
  network<slope> net;
  net.save(folder / "w");
  const std::string earlier = contents_of(folder / "w");
  net.set("0.weight", {INFINITY});
  check_refused([&] { net.save(folder / "w"); }, {"not finite", "0.weight"});
  CHECK(contents_of(folder / "w") == earlier);
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("fine-tuning loads all but the head, and frozen layers stay as loaded") {
  const temporary_folder folder;
  const network<colours> source(5);
  source.save(folder / "w");
  network<tuned> net;
  const std::vector<float> head = net.get("4.weight");
  check_refused([&] { net.load(folder / "w"); }, {"4.weight is [6, 8], not [2, 8]"});
  check_refused([&] { net.load_all_but_head(folder / "w", "fc"); }, {"no layer 'fc'"});
  net.load_all_but_head(folder / "w");
  CHECK(net.get("4.weight") == head);

  fit(net, largest_of(2, 3 * 6 * 6, 20), {.steps = 5, .optimizer = adamw});
  CHECK(net.get("0.weight") == source.get("0.weight"));
  CHECK(net.get("4.weight") != head);
  CHECK(net.metadata().scaling == scaling{});
}
