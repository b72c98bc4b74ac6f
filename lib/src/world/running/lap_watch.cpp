// Looking at a world costs as much as many steps, so looks are hundreds of generations apart. If they were evenly
// spaced, two might never fall at the same point of a lap. They are spaced at random instead and every hash is kept, so
// that, as with birthdays, some two agree after about the square root of a lap's length.
//
// Say that the hashes at generations 1024 and 5120 agree. That proves nothing, so the world is kept and the run goes on
// for exactly 4096 more. If the world is then the kept one moved by (1024, 0), so it will be after each further 4096.
// With a million of those laps left, it is moved by a million times that, and the engine runs only what remains.
#include "world/running/lap_watch.hpp"

#include <topolife/moves.hpp>

#include "topology/geometry.hpp"

namespace topolife::detail {
namespace {

/// Fewer, if the cells would leave the range of coordinates. The engine then meets that limit by itself.
std::int64_t laps_in_range(const world_data& now, const any_point& shift, std::int64_t laps) {
  constexpr coordinate furthest = coordinate_limit - 1024;
  const std::optional<any_region> box = bounds_of(now);
  for (std::size_t axis = 0; box && axis < shift.size(); ++axis) {
    if (shift[axis] == 0) continue;
    const coordinate ahead = shift[axis] > 0 ? box->max[axis] : -box->min[axis];
    laps = std::min(laps, std::clamp<coordinate>(furthest - ahead, 0, furthest) / std::abs(shift[axis]));
  }
  return laps;
}

void skip_laps(journey& trip, const world_data& earlier) {
  const world_data& now = trip.now();
  const std::optional<any_point> shift = shift_between(earlier, now, trip.rule());
  if (!shift) return;
  const bool stays = *shift == any_point::filled(shift->size());
  if (!stays && !now.topology->lattice) return;  // A function may be different further on.
  const std::int64_t lap = now.generation - earlier.generation;
  const std::int64_t laps = stays ? trip.remaining() / lap : laps_in_range(now, *shift, trip.remaining() / lap);
  trip.skip_to(with_generation(stays ? now : move_world(now, *shift * laps), now.generation + (laps * lap)));
}

}  // namespace

std::int64_t lap_watch::steps_to_next_look(const journey& trip) const {
  const std::int64_t steps = next_look_ - trip.now().generation;
  return steps > 0 && trip.rule().period() != 0 && (suspect_ || steps < trip.remaining() / 4) ? steps
                                                                                              : trip.remaining();
}

void lap_watch::look(journey& trip, double share_awake) {
  const std::int64_t generation = trip.now().generation;
  if (generation < next_look_ || trip.rule().period() == 0) return;
  if (suspect_) {
    skip_laps(trip, *std::exchange(suspect_, std::nullopt));
  } else {
    const std::size_t most_hashes = std::min<std::size_t>(1 << 16, memory_budget() >> 10);
    if (!log_ || log_->size() >= most_hashes) log_.emplace();
    const std::uint64_t hash = sight(trip.now()).hash;
    const auto is_in_phase = [&](std::int64_t earlier) { return (generation - earlier) % trip.rule().period() == 0; };
    const std::int64_t lap = generation - log_->find(hash, is_in_phase).value_or(generation);
    log_->add(hash, generation);
    if (lap != 0 && lap <= trip.remaining() / 2) {
      suspect_ = trip.now();
      next_look_ = generation + lap;
      return;
    }
  }
  // Whole leaps of the tiles engine, and further apart where a step costs little beside a look.
  constexpr std::uint64_t leap = 8;
  constexpr double least_share = 1e-6;
  const auto gap = static_cast<std::uint64_t>(shortest_gap / std::max(share_awake, least_share));
  const std::uint64_t steps = (gap + (mix(static_cast<std::uint64_t>(generation)) % gap)) / leap * leap;
  // Two looks can agree only if they are in the same phase of the rule, which a long period would make rare.
  const std::int64_t period = trip.rule().period();
  const bool keeps_phase = period > shortest_gap / 2 && period < trip.remaining();
  next_look_ = trip.now().generation +
               (keeps_phase ? round_up(static_cast<std::int64_t>(steps), period) : static_cast<std::int64_t>(steps));
}

}  // namespace topolife::detail
