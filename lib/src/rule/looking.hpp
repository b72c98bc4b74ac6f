#pragma once

#include <topolife/detail/topology_data.hpp>

#include <cstdint>
#include <vector>

// Which of a cell's neighbours is the one that a rule means by `at(offset)`.
namespace topolife::detail {

/// Its place in the cell's list, or `direction_table::missing` or `itself`. Throws for an offset that the rule may not
/// look at.
int place_toward(const topology_data& topology, const any_cell& cell, const any_point& offset);

/// How far a `direction_table` for this topology reaches. Nothing if it would be too large to keep.
std::optional<coordinate> reach_of_directions(const topology_data& topology);

/// The entries of that table for one cell.
std::vector<std::int16_t> directions_from(const topology_data& topology, const any_cell& cell, coordinate reach);

}  // namespace topolife::detail
