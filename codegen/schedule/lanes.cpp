#include "schedule/lanes.hpp"

#include <algorithm>

#include "schedule/cost_model.hpp"

namespace ingot::schedule {
namespace {

using namespace ir;

constexpr double prepared_weight = 1e-4;

/// The lane dimensions in which a tensor exists.
struct layouts {
  int original;
  unsigned copies = 0;  ///< as bits

  auto operator<=>(const layouts&) const = default;
};

/// Of each tensor that is still to be read.
using availability = std::map<value, layouts>;

/// A tensor must exist with this lane dimension.
struct need {
  value source;
  int dimension;
  bool is_gradient = false;  ///< of the parameter `source`, which no copy of that helps into its layout
};

struct partial_choice {
  availability available{};
  double cycles = 0;
  std::vector<std::size_t> picks{};  ///< a candidate for each nest so far
};

class beam_search {
 public:
  explicit beam_search(const lane_problem& problem) : problem_(problem) {
    for (const value tensor : topological_order(problem.results)) {
      if (tensor->kind == op::parameter) parameters_[tensor->name] = tensor;
    }
    order_nests();
  }

  lane_choice run() {
    const auto width = std::clamp<std::size_t>(8000 / (order_.size() + 1), 12, 256);
    std::vector<partial_choice> beam(1);
    std::vector<std::vector<tiling>> candidates;
    for (std::size_t position = 0; position < order_.size(); ++position) {
      candidates.push_back(candidate_tilings(*order_[position], problem_.setting));
      beam = extend(beam, position, candidates.back());
      beam.resize(std::min(beam.size(), width));
    }

    lane_choice choice{std::vector<tiling>(order_.size()), problem_.parameter_lanes};
    for (std::size_t position = 0; position < order_.size(); ++position) {
      const nest& work = *order_[position];
      const tiling& tiles = choice.tilings[&work - problem_.nests.data()] =
          candidates[position][beam[0].picks[position]];
      for (const auto& [source, dimension, is_gradient] : needs(work, tiles)) {
        if (source->kind == op::parameter) choice.parameter_lanes.try_emplace(source->name, dimension);
      }
    }
    return choice;
  }

 private:
  /// Nests without rows wait until they are needed, so that the beam meets their readers at once.
  void order_nests() {
    std::map<value, const nest*> waiting;
    for (const nest& work : problem_.nests) {
      for (const value tensor : work.stored) waiting[tensor] = &work;
    }
    const std::function<void(const nest&)> visit = [&](const nest& work) {
      if (!waiting.contains(work.stored[0])) return;
      for (const value tensor : work.stored) waiting.erase(tensor);
      const std::vector<demand> reads = demands(work, {});
      for (const auto& [source, dimension] : reads) {
        if (waiting.contains(source)) visit(*waiting.at(source));
      }
      for (const auto& [source, dimension] : reads) last_use_[source] = order_.size();
      for (const value tensor : work.stored) {
        if (const value owner = parameter_of(tensor)) last_use_[owner] = order_.size();
      }
      order_.push_back(&work);
    };
    for (const nest& work : problem_.nests) {
      if (work.has_rows()) visit(work);
    }
    std::ranges::for_each(problem_.nests, visit);
  }

  /// The parameter whose layout `tensor` must end in, if any.
  [[nodiscard]] value parameter_of(value tensor) const {
    const auto result = std::ranges::find(problem_.results, tensor, &named_value::tensor);
    if (result == problem_.results.end()) return {};
    const auto found = parameters_.find(key_of(result->name));
    return found == parameters_.end() ? value{} : found->second;
  }

  [[nodiscard]] std::vector<need> needs(const nest& work, const tiling& tiles) const {
    std::vector<need> found;
    for (const auto& [source, dimension] : demands(work, tiles)) found.push_back({source, dimension});
    for (const value tensor : work.stored) {
      if (const value owner = parameter_of(tensor)) {
        found.push_back({owner, stored_dimension(work, tiles), true});
      } else if (returns(problem_.results, tensor)) {
        found.push_back({tensor, last_dimension(tensor->shape)});
      }
    }
    std::erase_if(found, [](const need& wanted) { return wanted.dimension == no_dimension; });
    return found;
  }

  [[nodiscard]] double weight(value tensor) const {
    return problem_.prepared.contains(tensor) ? prepared_weight : 1;
  }

  /// A parameter that is free to choose takes the layout in which it is first wanted.
  layouts& layouts_of(partial_choice& choice, value source, int wanted) const {
    if (const auto found = choice.available.find(source); found != choice.available.end())
      return found->second;
    int original = wanted;
    if (source->kind != op::parameter) {
      original = last_dimension(source->shape);
    } else if (problem_.parameter_lanes.contains(source->name)) {
      original = problem_.parameter_lanes.at(source->name);
    } else {
      choice.cycles += weight(source) * updating_cycles(source->shape, wanted, problem_.setting);
    }
    return choice.available[source] = {.original = original};
  }

  void satisfy(partial_choice& choice, const need& wanted) const {
    const auto [source, dimension, is_gradient] = wanted;
    layouts& present = layouts_of(choice, source, dimension);
    const unsigned bit = is_gradient ? 0 : 1U << dimension;
    if (dimension == present.original || (present.copies & bit) != 0) return;
    choice.cycles +=
        weight(source) * transposing_cycles(source->shape, present.original, dimension, problem_.setting);
    present.copies |= bit;
  }

  /// The cheapest way to each distinct availability, cheapest first.
  [[nodiscard]] std::vector<partial_choice> extend(const std::vector<partial_choice>& beam,
                                                   std::size_t position,
                                                   const std::vector<tiling>& candidates) const {
    const nest& work = *order_[position];
    std::map<availability, partial_choice> best;
    for (std::size_t pick = 0; pick < candidates.size(); ++pick) {
      const std::vector<need> needed = needs(work, candidates[pick]);
      const int provided = stored_dimension(work, candidates[pick]);
      for (partial_choice next : beam) {
        next.picks.push_back(pick);
        next.cycles += weight(work.anchor) * candidates[pick].cycles;
        for (const value tensor : work.stored) next.available[tensor] = {.original = provided};
        for (const need& wanted : needed) satisfy(next, wanted);
        std::erase_if(next.available, [&](const auto& entry) {
          return !last_use_.contains(entry.first) || last_use_.at(entry.first) <= position;
        });
        const auto [slot, is_new] = best.try_emplace(next.available);
        if (is_new || next.cycles < slot->second.cycles) slot->second = std::move(next);
      }
    }
    std::vector<partial_choice> extended;
    extended.reserve(best.size());
    for (auto& entry : best) extended.push_back(std::move(entry.second));
    std::ranges::stable_sort(extended, {}, &partial_choice::cycles);
    return extended;
  }

  const lane_problem& problem_;
  std::map<std::string, value> parameters_;
  std::vector<const nest*> order_;
  std::map<value, std::size_t> last_use_;
};

}  // namespace

std::string key_of(const std::string& result_name) {
  const std::size_t slash = result_name.find('/');
  return slash == std::string::npos ? "" : result_name.substr(slash + 1);
}

lane_choice choose_lanes(const lane_problem& problem) { return beam_search(problem).run(); }

}  // namespace ingot::schedule
