#pragma once

#include <topolife/detail/topology_data.hpp>

// What any topology of points has in common with a lattice, even if it is a bare function or has been through a
// combinator.
namespace topolife::detail {

/// Zero unless the cells are known to be points.
std::size_t dimensions_of(const topology_data& topology);

/// The same, but it throws an error that starts with `purpose` rather than give zero.
std::size_t require_points(const topology_data& topology, std::string_view purpose);

/// The box around all the cells. Nothing if there is no end to them, or there are none.
std::optional<any_region> box_around_cells(const topology_data& topology);

/// The point that an offset leads to from a cell, through any seam. Nothing past an open edge.
std::optional<any_cell> point_toward(const topology_data& topology, const any_cell& cell, const any_point& offset);

}  // namespace topolife::detail
