// Whether a data set fits a model.
#pragma once

#include <ingot/table.h>

#include <ingot/data/dataset.hpp>
#include <optional>
#include <span>
#include <string_view>

namespace ingot::internal {

/// Throws unless rows of `given` are rows of `expected`. Flat rows fit any shape of their size, and axes of
/// one element do not count, but channels last are not channels first.
void check_row_shape(std::span<const std::size_t> given, const ingot_shape& expected, std::string_view what);

/// Throws unless the model's loss can take each of these targets.
void check_target_values(const ingot_table& table, std::span<const float> targets);

/// Throws unless `part` is `rows` rows of `width` finite values.
void check_part(const samples& part, std::size_t rows, std::size_t width, std::string_view what);

/// Throws unless there are rows, and their inputs fit the model and are finite.
void check_inputs(const ingot_table& table, const dataset& data);

/// Other columns, or the same in another order, would train without complaint and mean something else.
void check_same_columns(const schema& expected, const schema& given, std::string_view whose,
                        std::string_view what);

void check_target_is_numbers(const dataset& data);

/// Throws unless `data` has all that the model's loss takes, in the right widths, and is finite.
void check_for_loss(const ingot_table& table, const dataset& data);

/// A classifier's targets as indices, with the schema that names them; nothing for any other model, or for
/// one whose targets are probabilities. Only `targets` and `schema` are filled.
std::optional<dataset> as_classes(const ingot_table& table, const dataset& data);

}  // namespace ingot::internal
