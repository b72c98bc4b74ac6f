#pragma once

#include "world/cycles/repeats.hpp"
#include "world/running/journey.hpp"

namespace topolife::detail {

/// Notices from outside an engine that a world has come back, perhaps shifted, and skips the remaining laps.
class lap_watch {
 public:
  explicit lap_watch(std::int64_t first_generation) : next_look_(first_generation + (4 * shortest_gap)) {}

  /// All that remains, if a look could no longer save much.
  std::int64_t steps_to_next_look(const journey& trip) const;

  /// The same, if a repeat is suspected and that look would prove it; and otherwise all that remains.
  std::int64_t steps_to_proof(const journey& trip) const {
    return suspect_ ? steps_to_next_look(trip) : trip.remaining();
  }

  /// Does nothing until a look is due. `share_awake` is as in `activity`.
  void look(journey& trip, double share_awake);

 private:
  static constexpr std::int64_t shortest_gap = 256;

  std::int64_t next_look_;
  std::optional<sighting_log> log_;
  /// It seemed to be a repeat, and should come again at the next look.
  std::optional<world_data> suspect_;
};

}  // namespace topolife::detail
