#include <ingot/uncertainty/ensemble.hpp>

#include "data/messages.hpp"
#include "network/weights_file.hpp"
#include "uncertainty/stored.hpp"

namespace ingot {
namespace {

void check_size(std::size_t size) {
  constexpr std::size_t most_members = 1000;
  if (size == 0 || size > most_members)
    io::refuse("an ensemble has from 1 to {} members, not {}", most_members, size);
}

}  // namespace

std::uint64_t member_seed(std::uint64_t seed, std::size_t member) {
  // A long odd stride, so that ensembles with neighbouring seeds share no member.
  return seed + member * 0xd1342543de82ef95;
}

any_ensemble::any_ensemble(const ingot_table& table, std::size_t size, std::uint64_t seed) {
  check_size(size);
  for (std::size_t member = 0; member < size; ++member)
    members_.emplace_back(table, member_seed(seed, member));
  metadata_ = members_.front().metadata();
}

any_ensemble::any_ensemble(const ingot_table& table, const std::filesystem::path& weights,
                           std::size_t threads) {
  auto [parameters, described] = internal::read_members(weights, table);
  check_size(parameters.size());
  for (parameter_values& values : parameters) members_.emplace_back(table, std::move(values), threads);
  set_metadata(std::move(described));
}

any_ensemble::any_ensemble(std::vector<any_network> members) : members_(std::move(members)) {
  check_size(size());
  ingot::metadata shared = members_.front().metadata();
  for (const any_network& member : members_) {
    if (&member.table() != &table())
      io::refuse("an ensemble cannot hold both {} and {}", table().name, member.table().name);
    if (member.metadata().scaling != shared.scaling || member.metadata().columns != shared.columns)
      io::refuse("an ensemble's members must have the same scaling and columns: fit them as an ensemble");
  }
  if (size() > 1) shared.calibration = {};
  set_metadata(std::move(shared));
}

void any_ensemble::set_metadata(ingot::metadata metadata) {
  internal::check_uncertainty(table(), metadata);
  ingot::metadata of_member = metadata;
  if (size() > 1) of_member.calibration = {};
  for (any_network& member : members_) member.set_metadata(of_member);
  metadata_ = std::move(metadata);
}

void any_ensemble::save(const std::filesystem::path& weights) const {
  std::vector<const parameter_values*> parameters;
  parameters.reserve(size());
  for (const any_network& member : members_) parameters.push_back(&member.parameters());
  internal::write_weights(weights, table(), parameters, metadata_);
}

}  // namespace ingot
