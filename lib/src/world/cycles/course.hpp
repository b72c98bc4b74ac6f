#pragma once

#include <topolife/cycle.hpp>

#include <optional>

// A ship on a topology that is known only by its links, where a wall may stand anywhere.

namespace topolife::detail {

/// Whether the links around the live cells are the same one shift further on.
bool has_same_links_ahead(const world_data& world, const any_point& shift);

/// `start` is the first world of a cycle that moves. Gives the first generation that is not the one a period before it,
/// shifted; or nothing if there is none within `limit` more, or the run is stopped.
std::optional<std::int64_t> generation_off_course(const world_data& start, const cycle& ship, const evolution& step,
                                                  const state_type& type, std::int64_t limit);

}  // namespace topolife::detail
