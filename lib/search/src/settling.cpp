// When to look for objects. A world that is only objects has a population that repeats, and that is far cheaper to
// notice than the objects are.
#include <topolife/detail/kept_run.hpp>
#include <topolife/questions.hpp>

#include "finder.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

/// The common periods divide both.
constexpr std::int64_t short_stride = 24;
constexpr std::int64_t long_stride = 840;
constexpr std::int64_t age_for_long_strides = 8 * long_stride;

/// A world that is advanced in short strides, with its population noted after each.
class watched_run {
 public:
  watched_run(const habitat& home, any_world start, const search::settling_limits& limits)
      : home_(home),
        limits_(limits),
        world_(std::move(start)),
        first_generation_(world_.generation()),
        most_cells_(world_.topology().is_finite() ? coordinate_limit
                                                  : std::max(limits.population, topolife::population(world_))),
        populations_{topolife::population(world_)} {}

  std::int64_t age() const { return age_; }

  /// It never passes the limit on generations.
  void take_stride() {
    if (age_ == age_for_long_strides) populations_ = {population()};
    const std::int64_t stride = age_ < age_for_long_strides ? short_stride : long_stride;
    const std::int64_t end = std::min(age_ + stride, limits_.generations);
    if (!kept_ && stride == short_stride) kept_ = kept_run::resume(world_, home_.rule());
    if (kept_ && stride == short_stride) return populations_.push_back(kept_->advance(end - std::exchange(age_, end)));

    world_ = home_.advance(world(), end - age_, limits_);
    age_ = world_.generation() - first_generation_;
    populations_.push_back(topolife::population(world_));
    if (!has_growing_cells(world_.topology())) return;
    for_each_live(access::data(world_), [&](const any_cell& cell, any_state /*state*/) {
      bytes_stepped_ += static_cast<double>(stride) * static_cast<double>(cell_access::heap_bytes(cell));
    });
  }

  /// Whether the population has lately repeated for a whole period, and a little more.
  bool is_steady() const {
    constexpr std::ptrdiff_t longest_lag = 64;
    const auto latest = populations_.rbegin();
    for (std::ptrdiff_t lag = 1; lag <= longest_lag && (2 * lag) + 1 <= std::ssize(populations_); ++lag) {
      if (std::equal(latest, latest + lag + 1, latest + lag)) return true;
    }
    return population() == 0;
  }

  /// Whether it has passed the limit on population. Cells that are words, as in the hyperbolic plane, grow as a pattern
  /// spreads, so there is a limit on their bytes in all generations too: a thousandth of the product of the two limits.
  bool has_outgrown() const {
    return population() > most_cells_ ||
           bytes_stepped_ > static_cast<double>(limits_.generations) * static_cast<double>(limits_.population) / 1000;
  }

  const any_world& world() {
    if (const std::unique_ptr<kept_run> done = std::move(kept_)) world_ = std::move(*done).finish();
    return world_;
  }

 private:
  std::int64_t population() const { return populations_.back(); }

  const habitat& home_;
  const search::settling_limits& limits_;
  any_world world_;  // Out of date while a run is kept.
  std::int64_t first_generation_;
  std::int64_t most_cells_;
  std::int64_t age_ = 0;
  double bytes_stepped_ = 0;
  std::vector<std::int64_t> populations_;
  std::unique_ptr<kept_run> kept_;
};

}  // namespace

/// A look is costly, so it waits for a steady population; after one that fails, the next is later and has a longer
/// horizon. A few more are taken at an old world whatever its population does.
std::optional<settled_world> object_finder::run_until_settled(const any_world& start) {
  constexpr std::int64_t old_age = 16'384;
  std::int64_t next_forced = old_age;
  std::int64_t next_allowed = 0;
  std::size_t failures = 0;
  for (watched_run run(*home_, start, limits_); !limits_.stop.stop_requested() && !run.has_outgrown();
       run.take_stride()) {
    const bool is_last = run.age() >= limits_.generations;
    if (is_last || run.age() >= next_forced || (run.age() >= next_allowed && run.is_steady())) {
      const std::int64_t longer_horizon = run.age() >= 4 * old_age ? horizons[2] : horizons[1];
      const bool looks_further = is_last || run.age() >= old_age || failures >= 2;
      if (auto found = look_at(run.world(), looks_further ? longer_horizon : horizons[0])) return found;
      if (is_last) break;
      ++failures;
      next_allowed = run.age() + (run.age() / 8 * static_cast<std::int64_t>(failures)) + 48;
      if (run.age() >= next_forced) next_forced *= 4;
    }
  }
  return std::nullopt;
}

settled_world object_finder::earliest(const any_world& start, settled_world later) {
  if (std::optional<settled_world> at_once = look_at(start, later.horizon, &later)) return *std::move(at_once);
  for (any_world earlier = start;
       later.world.generation() - earlier.generation() > 1 && !limits_.stop.stop_requested();) {
    const any_world middle = home_->advance(earlier, (later.world.generation() - earlier.generation()) / 2,
                                            {.population = coordinate_limit, .stop = limits_.stop});
    if (std::optional<settled_world> found = look_at(middle, later.horizon, &later)) {
      later = *std::move(found);
    } else {
      earlier = middle;
    }
  }
  return later;
}

}  // namespace topolife::detail
