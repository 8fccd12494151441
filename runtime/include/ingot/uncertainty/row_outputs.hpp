// What each kind of head says of a target, as a mixture of pieces. Allocates nothing and needs nothing.
#pragma once

#include <ingot/table.h>

#include <cstddef>
#include <ingot/uncertainty/pieces.hpp>

namespace ingot {

/// One row's outputs in the user's units, from one network or from each member of an ensemble.
struct row_outputs {
  ingot_head head{};
  const double* values = nullptr;
  std::size_t members = 1, member_stride = 0;
  const double* black_box = nullptr;  ///< one for each target; null unless the model wraps a box
  const double* noise = nullptr;      ///< a sigma for each target, for a head that gives only values

  const double* of(std::size_t member) const noexcept { return values + member * member_stride; }
};

inline bool is_mixture(const ingot_head& head) noexcept {
  return head.kind == INGOT_HEAD_MIXTURE || head.kind == INGOT_HEAD_LAPLACE_MIXTURE;
}

/// Whether the head gives more of a distribution than a centre and a width.
inline bool gives_shape(const ingot_head& head) noexcept {
  return is_mixture(head) || (head.kind == INGOT_HEAD_QUANTILES && head.components > 1);
}

/// Whether the head says how far a target may lie from the prediction.
inline bool gives_spread(const ingot_head& head) noexcept {
  return gives_shape(head) || head.kind == INGOT_HEAD_NORMAL || head.kind == INGOT_HEAD_SIGMA ||
         head.kind == INGOT_HEAD_CONCENTRATION;
}

/// Whether one network's distribution is a Gaussian.
inline bool is_gaussian(const ingot_head& head) noexcept {
  return !gives_shape(head) && head.kind != INGOT_HEAD_CONCENTRATION;
}

namespace detail {

/// As in `dirichlet_loss`, it keeps a parameter positive where the black box gives a class no chance.
inline constexpr double dirichlet_floor = 1e-6;

/// Calls `visit(weight, piece)` for the pieces of one component of a mixture, with weights that sum to 1.
template <class Visit>
void visit_component(const row_outputs& row, std::size_t member, std::size_t component, std::size_t target,
                     Visit visit) {
  const ingot_head& head = row.head;
  const std::size_t block = head.components * head.targets;
  const double* own = row.of(member) + head.components + component * head.targets + target;
  const double location = own[0] + (row.black_box != nullptr ? row.black_box[target] : 0), scale = own[block];
  if (head.kind == INGOT_HEAD_MIXTURE) return visit(1.0, normal_piece{location, scale});
  // An asymmetric Laplace distribution is two exponentials back to back.
  const double below = own[2 * block];
  visit(below, exponential_piece{location, -scale / (1 - below)});
  visit(1 - below, exponential_piece{location, scale / below});
}

/// Even between neighbouring quantiles, with exponential tails that start at their neighbours' density.
template <class Visit>
void visit_quantiles(const ingot_head& head, const double* quantiles, Visit visit) {
  const std::size_t last = head.components - 1;
  const auto share = [&](std::size_t gap) { return head.levels[gap + 1] - head.levels[gap]; };
  const auto between = [&](std::size_t gap) { return uniform_piece{quantiles[gap], quantiles[gap + 1]}; };
  const double below = head.levels[0], above = 1 - head.levels[last];
  visit(below, exponential_piece{quantiles[0], -below * between(0).width() / share(0)});
  for (std::size_t gap = 0; gap < last; ++gap) visit(share(gap), between(gap));
  visit(above, exponential_piece{quantiles[last], above * between(last - 1).width() / share(last - 1)});
}

inline normal_piece gaussian_of(const row_outputs& row, std::size_t member, std::size_t target) noexcept {
  const double* outputs = row.of(member);
  if (row.head.kind == INGOT_HEAD_NORMAL) return {outputs[target], outputs[row.head.targets + target]};
  if (row.head.kind == INGOT_HEAD_SIGMA) return {row.black_box[target], outputs[target]};
  return {outputs[target], at_least(least_width, row.noise != nullptr ? row.noise[target] : 0)};
}

/// Calls `visit(weight, piece)` for the pieces of one member's distribution, with weights that sum to 1.
template <class Visit>
void visit_pieces(const row_outputs& row, std::size_t member, std::size_t target, Visit visit) {
  const ingot_head& head = row.head;
  const double* outputs = row.of(member);
  if (is_gaussian(head)) {
    visit(1.0, gaussian_of(row, member, target));
  } else if (head.kind == INGOT_HEAD_QUANTILES) {
    visit_quantiles(head, outputs, visit);
  } else if (head.kind == INGOT_HEAD_CONCENTRATION) {
    double others = 0;
    for (std::size_t k = 0; k < head.targets; ++k)
      others += k == target ? 0 : row.black_box[k] + dirichlet_floor;
    visit(1.0, beta_piece{outputs[0] * (row.black_box[target] + dirichlet_floor), outputs[0] * others});
  } else {
    double total = 0;  // 1 only to a float's precision
    for (std::size_t k = 0; k < head.components; ++k) total += outputs[k];
    for (std::size_t k = 0; k < head.components; ++k)
      visit_component(row, member, k, target,
                      [&](double weight, const auto& piece) { visit(weight * outputs[k] / total, piece); });
  }
}

}  // namespace detail
}  // namespace ingot
