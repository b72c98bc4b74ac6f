#pragma once

#include "habitat.hpp"

namespace topolife::detail {

/// A digest of some generations of a pattern, and of all the links that decide what it does in them. It is the same
/// wherever the topology looks the same to the pattern.
std::string graph_form(const habitat& home, std::span<const cell_list> phases);

/// False only if two lists of cells have different forms. It is far quicker than finding those.
bool may_be_alike(const habitat& home, const cell_list& one, const cell_list& other);

}  // namespace topolife::detail
