#pragma once

#include <set>
#include <string>

#include "ir/function.hpp"

namespace ingot::passes {

/// Makes the named inputs one sample that all rows share. Whatever then depends on no row is computed once,
/// with an extent of 1 in place of the batch.
ir::function share_across_rows(const ir::function& results, const std::set<std::string>& inputs);

}  // namespace ingot::passes
