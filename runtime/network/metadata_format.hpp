// The metadata of a weights file. Each topic is one key, which holds JSON and is absent if it has nothing to
// say. A reader ignores keys that it does not know, so a new topic needs no new format version unless
// ignoring it would give wrong answers.
#pragma once

#include <ingot/table.h>

#include <ingot/data/safetensors.hpp>
#include <ingot/metadata.hpp>
#include <string>
#include <vector>

namespace ingot::internal {

/// Marks a file as a checkpoint, and holds the version of that format.
inline constexpr const char* checkpoint_key = "ingot.checkpoint";

struct keyed_layer {
  std::string key, text;
  bool operator==(const keyed_layer&) const = default;
};

/// The layers that weights are tied to. Those that take no number, such as taps, may come and go.
std::vector<keyed_layer> keyed_layers(const ingot_table& table);

struct stored_metadata {
  std::vector<keyed_layer> layers{};  ///< none if `values.imported`
  metadata values{};
};

string_map encode_metadata(const ingot_table& table, const metadata& values);
/// `file` names the source in messages.
stored_metadata decode_metadata(const string_map& strings, const std::string& file);

}  // namespace ingot::internal
