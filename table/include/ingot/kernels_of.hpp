#pragma once

#include <ingot/table.h>

namespace ingot {

/// Ties a model to its kernels. The header that `ingot_add_kernels` generates specialises it with
///
///     static constexpr bool generated = true;
///     static constexpr const char* instruction_sets = "avx512 avx2";  // all that were built
///     static const ingot_table* table(const char* instruction_set = nullptr) noexcept;
///
/// `table` gives the named instruction set's kernels, by default the best; null if this CPU runs none.
template <const auto& Model>
struct kernels_of {
  static constexpr bool generated = false;
};

}  // namespace ingot
