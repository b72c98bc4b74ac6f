// The choice of engine goes on throughout a run. Every so often the runner says how much of the world is changing, and
// the engines' estimates are made again from that. An acorn on a large torus so starts on tiles; if it were to fill the
// torus it would move to the dense engine, and back again once only a few gliders were left.
//
// Estimates are rough, and a move costs some tens of generations. So a rival must promise to halve the cost, and the
// wait before a move doubles with each one that is made. Only the loop's estimate comes from a clock.
#include "world/running/journey.hpp"
#include "world/running/lap_watch.hpp"

namespace topolife::detail {
namespace {

world_size with_activity(world_size size, const activity& busy) {
  size.busy = busy;
  size.held = busy.cells;
  if (!size.cells.topology()->numbering) size.in_play = busy.cells;
  return size;
}

class pilot {
 public:
  pilot(journey& trip, choice way, bool is_fixed, exclusions barred)
      : trip_(trip), way_(way), is_fixed_(is_fixed), barred_(std::move(barred)), laps_(trip.now().generation) {}

  void run() {
    while (!trip_.is_done()) {
      if (way_.challenger != engine::automatic) {
        race(trip_, way_.best, way_.challenger);
        barred_.outgrown.push_back(std::exchange(way_.challenger, engine::automatic));
        continue;
      }
      try {
        run_stage();
      } catch (const outgrown_error&) {
        if (!find_roomier_engine()) throw;
      }
    }
  }

 private:
  void run_stage() {
    constexpr double seconds_worth_reviewing = 0.005;
    const engine which = way_.best;
    size_.reset();
    const bool is_endless_loop = which == engine::loop && !trip_.cells().topology()->numbering;
    if (!interface_of(which).skips_empty_space && !is_endless_loop) {
      const bool is_short = way_.a_generation * static_cast<double>(trip_.remaining()) < seconds_worth_reviewing;
      return is_short ? trip_.run(which) : trip_.run(which, {.should_yield = [this] { return review(); }});
    }
    trip_.run(which, {laps_.steps_to_next_look(trip_), [this] { return review(); }});
    if (!trip_.is_done()) laps_.look(trip_, share_awake_);
  }

  /// Says whether to move to another engine.
  bool review() {
    const std::int64_t generation = trip_.now().generation;
    if (generation < next_review_) return false;
    constexpr double seconds_between = 2e-5;
    constexpr double most_steps_between = 256;
    next_review_ =
        generation + static_cast<std::int64_t>(std::min(seconds_between / way_.a_generation, most_steps_between));
    const std::optional<activity> busy = trip_.measure_activity();
    if (!busy) return false;
    share_awake_ = busy->share;
    if (is_fixed_ || generation < earliest_move_) return false;

    const world_size now = with_activity(size_ ? *size_ : size_.emplace(size_of(trip_.cells())), *busy);
    way_.a_generation = interface_of(way_.best).estimate_cost(now, trip_.rule()).a_generation;
    const choice rival = choose(now, trip_.rule(), trip_.rest(), engine::automatic, barred_);
    if (rival.best == way_.best || 2 * rival.a_generation > way_.a_generation) return false;
    last_left_ = std::exchange(way_, rival).best;
    earliest_move_ = generation + std::exchange(wait_, 2 * wait_);
    return true;
  }

  /// A box may not fit the memory where a list of cells does, as when they are far apart; and a move may prove a
  /// mistake.
  bool find_roomier_engine() {
    if (is_fixed_ || way_.best == engine::light_cone || !trip_.cells().is_listable()) return false;
    barred_.outgrown.push_back(way_.best);
    const world_size held = size_of(trip_.cells());
    const world_size size = with_activity(held, {static_cast<double>(trip_.cells().population()), held.busy.area});
    way_ = choose(size, trip_.rule(), trip_.rest(), engine::automatic, barred_);
    constexpr double share_of_budget = 0.01;
    const engine_interface& offers = interface_of(way_.best);
    return way_.best == last_left_ ||
           (offers.skips_empty_space &&
            offers.estimate_cost(size, trip_.rule()).bytes < share_of_budget * static_cast<double>(memory_budget()));
  }

  journey& trip_;
  choice way_;
  bool is_fixed_;
  exclusions barred_;
  lap_watch laps_;
  std::optional<world_size> size_;  // Of the world that this stage began with.
  engine last_left_ = engine::automatic;
  double share_awake_ = 1;
  std::int64_t next_review_ = -coordinate_limit;
  std::int64_t earliest_move_ = -coordinate_limit;
  std::int64_t wait_ = 16;
};

}  // namespace

void steer(journey& trip, choice way, bool is_fixed, exclusions barred) {
  pilot(trip, way, is_fixed, std::move(barred)).run();
}

}  // namespace topolife::detail
