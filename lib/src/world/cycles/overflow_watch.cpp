#include "world/cycles/overflow_watch.hpp"

#include "base/text/message.hpp"
#include "stores/values/value_store.hpp"

namespace topolife::detail {

namespace {

bool can_overflow(const world_data& world) {
  const value_store* const values = world.cells->values();
  return values != nullptr && values->is_listable() && !values->type().is_whole();
}

}  // namespace

world_data overflow_watch::after(world_data from, std::int64_t steps,
                                 const std::function<world_data(const world_data&, std::int64_t)>& run) {
  if (!can_overflow(from)) return run(from, steps);
  for (const std::int64_t target = from.generation + steps; from.generation < target;) {
    // An endless world may double at every step, so it is looked at often at first, and its leaps are cut up.
    const std::int64_t between_looks = std::min<std::int64_t>(((from.generation - first_) / 16) + 1, 256);
    const std::int64_t end = from.topology->numbering ? target : std::min(from.generation + between_looks, target);
    from = run(from, end - from.generation);
    if (from.generation < end) break;
    if (from.generation >= last_look_ + between_looks) look(from);
  }
  return from;
}

double overflow_watch::overflowed_in(const world_data& world) {
  std::size_t found = 0;
  if (!can_overflow(world)) return 0;
  const value_store& values = *world.cells->values();
  values.for_each_stretch(
      [&](const any_state* states, std::size_t count) { found += values.type().count_overflowed(states, count); });
  return static_cast<double>(found);
}

void overflow_watch::look(const world_data& now) {
  constexpr double most_cells_stepped = 3e7;
  constexpr double most_in_endless_world = 5e4;
  const auto steps = static_cast<double>(now.generation - std::exchange(last_look_, now.generation));
  const bool had_overflowed = cells_stepped_ > 0;
  const double fresh = std::max(0.0, overflowed_in(now) - at_start_);
  // When they are first seen, they may only just have come.
  cells_stepped_ += fresh * (had_overflowed ? steps : 1);
  const bool has_spread = !now.topology->numbering && fresh > most_in_endless_world;
  if (had_overflowed && fresh > 0 && (has_spread || cells_stepped_ > most_cells_stepped)) {
    fail<limit_error>("the search was given up at generation ", now.generation,
                      ", since states have overflowed to infinity or NaN");
  }
}

}  // namespace topolife::detail
