#include "network/weights_file.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "data/messages.hpp"
#include "network/layout.hpp"
#include "network/metadata_format.hpp"
#include "network/state_dict.hpp"

namespace ingot::internal {
namespace {

/// Whether `key` is `scope` or lies inside it. Nothing lies in an empty scope.
bool is_within(std::string_view key, std::string_view scope) {
  return !scope.empty() && key.starts_with(scope) && (key.size() == scope.size() || key[scope.size()] == '.');
}

bool is_floating(element_type type) { return type >= element_type::f16; }

/// The keys of an `nn.ModuleList` start with the member's number.
std::string member_prefix(std::size_t member) { return fmt::format("{}.", member); }

/// What the keys of each network in the file start with.
std::vector<std::string> find_prefixes(const safetensors_reader& file, const ingot_table& table) {
  std::vector<std::string> prefixes;
  if (table.tensor_count != 0 && !file.tensors().contains(table.tensors[0].key))
    while (file.tensors().contains(member_prefix(prefixes.size()) + table.tensors[0].key))
      prefixes.push_back(member_prefix(prefixes.size()));
  if (prefixes.empty()) prefixes.emplace_back();
  return prefixes;
}

/// One line for each kind of fault in the file's tensors, but for those of `head`.
std::string tensor_faults(const safetensors_reader& file, const ingot_table& table, std::string_view head) {
  std::vector<std::string> missing, misshapen, integers, unused;
  std::set<std::string> known;
  const auto check = [&](const ingot_tensor& tensor, const std::string& key) {
    known.insert(key);
    if (is_within(tensor.key, head)) return;
    const auto found = file.tensors().find(key);
    if (found == file.tensors().end()) {
      if (!is_counter(tensor)) missing.push_back(key);
      return;
    }
    const stored_tensor& stored = found->second;
    const auto extents = extents_of(tensor.shape);
    if (is_counter(tensor) ? stored.size != 1 : !std::ranges::equal(stored.shape, extents))
      misshapen.push_back(
          fmt::format("{} is {}, not {}", key, shape_text(stored.shape), shape_text(extents)));
    else if (!is_counter(tensor) && !is_floating(stored.type))
      integers.push_back(key);
  };
  for (const std::string& prefix : find_prefixes(file, table))
    for (const ingot_tensor& tensor : tensors_of(table)) check(tensor, prefix + tensor.key);
  for (const auto& [key, stored] : file.tensors())
    if (!known.contains(key) && !is_within(key, head)) unused.push_back(key);

  std::string lines;
  const auto list = [&](std::string_view fault, const std::vector<std::string>& entries,
                        std::string_view gap) {
    if (!entries.empty()) lines += fmt::format("\n  {}: {}", fault, fmt::join(entries, gap));
  };
  list("missing", missing, ", ");
  list("unused", unused, ", ");
  list("misshapen", misshapen, "; ");
  list("not floating-point", integers, ", ");
  return lines;
}

/// The layers before `head`.
std::span<const keyed_layer> body_of(const std::vector<keyed_layer>& layers, std::string_view head) {
  return {layers.begin(),
          std::ranges::find_if(layers, [&](const keyed_layer& layer) { return is_within(layer.key, head); })};
}

/// A line on the first difference, if any.
std::string layer_fault(std::span<const keyed_layer> stored, std::span<const keyed_layer> declared) {
  const auto [theirs, ours] = std::ranges::mismatch(stored, declared);
  if (theirs == stored.end() && ours == declared.end()) return {};
  const auto name = [](auto layer, auto end) {
    return layer == end ? std::string("no more") : fmt::format("{} at '{}'", layer->text, layer->key);
  };
  return fmt::format("\n  it was trained for other layers: it has {} where the model has {}",
                     name(theirs, stored.end()), name(ours, declared.end()));
}

/// Reads each member over a copy of `current`, or over zeros, but for the tensors of `head`.
loaded_members read_over(const parameter_values* current, const std::filesystem::path& path,
                         const ingot_table& table, std::string_view head) {
  const safetensors_reader file(path);
  auto [layers, described] = decode_metadata(file.metadata(), path.string());
  std::string faults = tensor_faults(file, table, head);
  if (!described.imported) faults += layer_fault(body_of(layers, head), body_of(keyed_layers(table), head));
  if (!faults.empty()) io::refuse("{} does not fit {}:{}", path.string(), table.name, faults);

  const auto wanted = [&](std::string_view key) { return !is_within(key, head); };
  std::vector<parameter_values> members;
  for (const std::string& prefix : find_prefixes(file, table)) {
    parameter_values& parameters = members.emplace_back(
        current != nullptr
            ? *current
            : parameter_values{buffer(table.parameters_size), std::vector<std::int64_t>(table.tensor_count)});
    read_floats(file, table, parameters.flat.values(), prefix, wanted);
    read_counters(file, table, parameters.counters, prefix, wanted);
    if (const auto broken = non_finite_tensors(table, parameters.flat.values()); !broken.empty())
      io::refuse("{} has values that are not finite in: {}", path.string(), fmt::join(broken, ", "));
  }

  if (!described.image_recipe) described.image_recipe = declared_metadata(table).image_recipe;
  described.settled = settled_scaling::all;
  return {std::move(members), std::move(described)};
}

loaded_weights only_member(loaded_members loaded, const std::filesystem::path& path) {
  if (loaded.parameters.size() != 1)
    io::refuse("{} holds an ensemble of {} networks: open it as an ensemble, or give the tool --member",
               path.string(), loaded.parameters.size());
  return {std::move(loaded.parameters.front()), std::move(loaded.metadata)};
}

std::string_view find_head(const ingot_table& table, std::string_view named) {
  std::string_view last;
  for (const ingot_tensor& tensor : tensors_of(table)) {
    if (is_within(tensor.key, named)) return named;
    last = layer_key_of(tensor);
  }
  if (!named.empty()) io::refuse("{} has no layer '{}' with parameters", table.name, named);
  return last;
}

}  // namespace

metadata declared_metadata(const ingot_table& table) {
  metadata declared;
  if (table.image_recipe != nullptr) declared.image_recipe = *table.image_recipe;
  return declared;
}

loaded_weights read_weights(const std::filesystem::path& path, const ingot_table& table) {
  return only_member(read_members(path, table), path);
}

loaded_members read_members(const std::filesystem::path& path, const ingot_table& table) {
  return read_over(nullptr, path, table, {});
}

loaded_weights read_all_but_head(const std::filesystem::path& path, const ingot_table& table,
                                 std::string_view head, const parameter_values& current) {
  loaded_weights loaded = only_member(read_over(&current, path, table, find_head(table, head)), path);
  metadata& kept = loaded.metadata;
  kept.scaling.targets = {};
  kept.scaling.outputs_by_row = false;
  kept.columns = {.features = kept.columns.features};
  kept.calibration = {};
  kept.settled = settled_scaling::inputs;
  return loaded;
}

void write_weights(const std::filesystem::path& path, const ingot_table& table,
                   const std::vector<const parameter_values*>& members, const metadata& described) {
  state_dict contents(table);
  for (std::size_t member = 0; member < members.size(); ++member) {
    const auto& [flat, counters] = *members[member];
    if (const auto broken = non_finite_tensors(table, flat.values()); !broken.empty())
      io::refuse("{} was not written, as values are not finite in: {}", path.string(),
                 fmt::join(broken, ", "));
    const std::string prefix = members.size() == 1 ? "" : member_prefix(member);
    contents.add_floats(flat.values(), prefix);
    contents.add_counters(counters, prefix);
  }
  write_safetensors(path, contents.tensors(), encode_metadata(table, described));
}

}  // namespace ingot::internal
