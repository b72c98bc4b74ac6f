#pragma once

#include "layouts/layout.hpp"

// A plane as runs of consecutive cells, whatever its layout. A folded plane has a cell's neighbour along x in the next
// word, so 64 words at a time are transposed, which gives a run from each of their lanes.
namespace topolife::detail {

/// Visits every slot of a plane in the topology's layout once, a few runs at a time and in no particular order.
void read_bit_runs(const topology_data& topology, const word* bits,
                   const std::function<void(std::span<const bit_run>)>& visit);

/// Visits only runs that have a bit set, each with its first cell. The topology must be a lattice.
void read_set_runs(const topology_data& topology, const word* bits,
                   const std::function<void(const any_point& start, word cells)>& visit);

/// Makes such a plane, which is not sealed. `fill` is to set the bits of each run; any past its count are ignored.
plane write_bit_runs(const topology_data& topology, const std::function<void(std::span<bit_run>)>& fill);

/// Between the topology's layout and a plane that has slot k at bit k.
plane in_slot_order(const topology_data& topology, const plane& laid_out);
plane from_slot_order(const topology_data& topology, const plane& in_order);

/// With no bits set.
inline plane plane_of_slots(std::size_t slots) { return plane::zeroed((slots / word_bits) + 2, 0); }

}  // namespace topolife::detail
