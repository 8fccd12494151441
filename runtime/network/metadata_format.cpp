#include "network/metadata_format.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "data/messages.hpp"
#include "network/layout.hpp"
#include "network/names.hpp"

namespace ingot::internal {
namespace {

using nlohmann::json;

constexpr const char* format_version = "1";
constexpr const char* format_key = "ingot.format";
constexpr const char* layers_key = "ingot.layers";
constexpr const char* columns_key = "ingot.columns";
constexpr const char* scaling_key = "ingot.scaling";
constexpr const char* image_key = "ingot.image";
constexpr const char* calibration_key = "ingot.calibration";
constexpr const char* ranges_key = "ingot.ranges";

json encode(const channel_units& units) { return {{"offsets", units.offsets}, {"spreads", units.spreads}}; }

channel_units decode_units(const json& stored) { return {stored.at("offsets"), stored.at("spreads")}; }

json encode(const scaling& units) {
  return {{"inputs", encode(units.inputs)},
          {"targets", encode(units.targets)},
          {"by_row", name_of(units.by_row, scale_names)},
          {"outputs_by_row", units.outputs_by_row}};
}

scaling decode_scaling(const json& stored) {
  return {.inputs = decode_units(stored.at("inputs")),
          .targets = decode_units(stored.at("targets")),
          .by_row = value_named<scale_method>(stored.at("by_row").get<std::string>(), scale_names),
          .outputs_by_row = stored.at("outputs_by_row")};
}

json encode(const ingot_image_recipe& recipe) {
  return {{"resize", recipe.resize}, {"mean", recipe.mean}, {"deviation", recipe.deviation}};
}

ingot_image_recipe decode_recipe(const json& stored) {
  constexpr std::size_t largest_resize = 16384;
  ingot_image_recipe recipe{};
  stored.at("resize").get_to(recipe.resize);
  stored.at("mean").get_to(recipe.mean);
  stored.at("deviation").get_to(recipe.deviation);
  if (recipe.resize > largest_resize || std::ranges::min(recipe.deviation) <= 0)
    io::refuse("images cannot be prepared as it says");
  return recipe;
}

json encode(const calibration& measured) {
  return {{"rows", measured.rows},
          {"scores", measured.scores},
          {"score_count", measured.score_count},
          {"noise", measured.noise},
          {"temperature", measured.temperature},
          {"weights", measured.weights},
          {"biases", measured.biases}};
}

calibration decode_calibration(const json& stored) {
  return {.rows = stored.at("rows"),
          .scores = stored.at("scores"),
          .score_count = stored.at("score_count"),
          .noise = stored.at("noise"),
          .temperature = stored.at("temperature"),
          .weights = stored.at("weights"),
          .biases = stored.at("biases")};
}

json encode(const input_ranges& ranges) { return {{"lows", ranges.lows}, {"highs", ranges.highs}}; }

input_ranges decode_ranges(const json& stored) { return {stored.at("lows"), stored.at("highs")}; }

json encode(const std::vector<keyed_layer>& layers) {
  json list = json::array();
  for (const auto& [key, text] : layers) list.push_back(json::array({key, text}));
  return list;
}

std::vector<keyed_layer> decode_layers(const json& stored) {
  std::vector<keyed_layer> layers;
  for (const json& layer : stored) layers.push_back({layer.at(0), layer.at(1)});
  return layers;
}

}  // namespace

std::vector<keyed_layer> keyed_layers(const ingot_table& table) {
  std::vector<keyed_layer> layers;
  for (const ingot_layer& layer : layers_of(table))
    if (*layer.key != '\0') layers.push_back({layer.key, layer.text});
  return layers;
}

string_map encode_metadata(const ingot_table& table, const metadata& values) {
  // Hugging Face's loaders look for "format".
  string_map strings{{"format", "pt"}, {format_key, format_version}};
  strings[layers_key] = encode(keyed_layers(table)).dump();
  if (values.columns != schema{}) strings[columns_key] = to_json(values.columns);
  if (values.scaling != scaling{}) strings[scaling_key] = encode(values.scaling).dump();
  if (values.image_recipe) strings[image_key] = encode(*values.image_recipe).dump();
  if (values.calibration != calibration{}) strings[calibration_key] = encode(values.calibration).dump();
  if (values.ranges != input_ranges{}) strings[ranges_key] = encode(values.ranges).dump();
  return strings;
}

stored_metadata decode_metadata(const string_map& strings, const std::string& file) {
  if (strings.contains(checkpoint_key))
    io::refuse("{} is a checkpoint, not weights: resume training from it", file);
  const auto version = strings.find(format_key);
  if (version == strings.end()) return {.values = {.imported = true}};
  if (version->second != format_version)
    io::refuse("{} has the format version {}, which needs a later Ingot", file, version->second);

  stored_metadata stored;
  for (const auto& [key, text] : strings) {
    try {
      if (key == layers_key) stored.layers = decode_layers(json::parse(text));
      if (key == columns_key) stored.values.columns = schema_from_json(text);
      if (key == scaling_key) stored.values.scaling = decode_scaling(json::parse(text));
      if (key == image_key) stored.values.image_recipe = decode_recipe(json::parse(text));
      if (key == calibration_key) stored.values.calibration = decode_calibration(json::parse(text));
      if (key == ranges_key) stored.values.ranges = decode_ranges(json::parse(text));
    } catch (const std::exception& cause) {
      io::refuse("{}: the metadata '{}' is damaged: {}", file, key, cause.what());
    }
  }
  return stored;
}

}  // namespace ingot::internal
