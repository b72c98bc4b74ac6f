#pragma once

#include <topolife/detail/topology_data.hpp>

namespace topolife::detail {

/// The cells that have `cell` as a neighbour. A topology that does not say must have mutual links; this checks those
/// of `cell`, and throws an error that names the first pair that is not.
void readers_of(const topology_data& topology, const any_cell& cell, std::vector<any_cell>& out);

/// Throws unless each of `neighbours` has `cell` as a neighbour in turn, or the topology says who reads a cell.
void require_mutual(const topology_data& topology, const any_cell& cell, std::span<const any_cell> neighbours);

}  // namespace topolife::detail
