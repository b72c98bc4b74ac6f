#pragma once

#include "cell_list.hpp"

#include <string_view>

namespace topolife::detail {

/// The soup that Catagolue's symmetry of this name makes of the live cells of a square at the origin. Throws an error
/// that lists the names.
cell_list with_symmetry(const cell_list& square, coordinate side, std::string_view name);

}  // namespace topolife::detail
