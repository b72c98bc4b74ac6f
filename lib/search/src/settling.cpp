// When to look for objects. A world that is only objects has a population that repeats, and that is far cheaper to
// notice than the objects are.
#include "finder.hpp"
#include "growth.hpp"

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
  watched_run(const habitat& home, stride_run& run, const search::settling_limits& limits)
      : run_(run),
        limits_(limits),
        has_growing_cells_(has_growing_cells(home.topology())),
        most_cells_(home.topology().is_finite() ? coordinate_limit : std::max(limits.population, run.population())),
        populations_{run.population()} {}

  std::int64_t age() const { return age_; }

  /// It never passes the limit on generations.
  void take_stride() {
    if (age_ == age_for_long_strides && !run_.has_cheap_strides()) {
      populations_ = {population()};
      stride_ = long_stride;
    }
    age_ += run_.advance(std::min(stride_, limits_.generations - age_), limits_);
    populations_.push_back(run_.population());
    if (!has_growing_cells_) return;
    for (const placed_state& one : run_.cells())
      bytes_stepped_ += static_cast<double>(stride_) * static_cast<double>(cell_access::heap_bytes(one.cell));
  }

  /// The age since which the population has been growing steadily, if it has.
  std::optional<std::int64_t> start_of_growth() const {
    const std::int64_t first_age = stride_ == long_stride ? age_for_long_strides : 0;
    const std::optional<steady_growth> found =
        growth_in(std::span(populations_).first(static_cast<std::size_t>((age_ - first_age) / stride_) + 1));
    return found ? std::optional(first_age + (static_cast<std::int64_t>(found->start) * stride_)) : std::nullopt;
  }

  /// Whether the population has lately repeated for a whole period, and a little more.
  bool is_steady() const {
    const std::ptrdiff_t longest_lag = age_ > age_for_long_strides && stride_ == short_stride ? 1024 : 64;
    const auto latest = populations_.rbegin();
    for (std::ptrdiff_t lag = 1; lag <= longest_lag && (2 * lag) + 1 <= std::ssize(populations_); ++lag) {
      if (std::equal(latest, latest + lag + 1, latest + lag)) return true;
    }
    return population() == 0;
  }

  /// Whether the population has lately stayed above all that it was in the first half of the strides.
  bool is_swelling() const {
    const std::span<const std::int64_t> all = populations_;
    return std::ranges::min(all.last((all.size() / 8) + 1)) > std::ranges::max(all.first((all.size() / 2) + 1));
  }

  /// Whether it has passed the limit on population. Cells that are words, as in the hyperbolic plane, grow as a pattern
  /// spreads, so there is a limit on their bytes in all generations too: a thousandth of the product of the two limits.
  bool has_outgrown() const {
    return population() > most_cells_ ||
           bytes_stepped_ > static_cast<double>(limits_.generations) * static_cast<double>(limits_.population) / 1000;
  }

 private:
  std::int64_t population() const { return populations_.back(); }

  stride_run& run_;
  const search::settling_limits& limits_;
  bool has_growing_cells_;
  std::int64_t most_cells_;
  std::int64_t stride_ = short_stride;
  std::int64_t age_ = 0;
  double bytes_stepped_ = 0;
  std::vector<std::int64_t> populations_;
};

/// A look is costly, so it waits for a steady population; after one that fails, the next is later and has a longer
/// horizon. A few more are taken at an old world whatever its population does, unless that is swelling.
class look_schedule {
 public:
  bool is_due(const watched_run& run) const {
    return (run.age() >= next_forced_ && !run.is_swelling()) || (run.age() >= next_allowed_ && run.is_steady());
  }

  std::int64_t horizon(std::int64_t age, bool is_last) const {
    if (!is_last && age < old_age && failures_ < 2) return object_finder::horizons[0];
    return age >= 4 * old_age ? object_finder::horizons[2] : object_finder::horizons[1];
  }

  void note_failure(std::int64_t age) {
    ++failures_;
    next_allowed_ = age + (age / 8 * failures_) + 48;
    if (age >= next_forced_) next_forced_ *= 4;
  }

 private:
  static constexpr std::int64_t old_age = 16'384;

  std::int64_t next_forced_ = old_age;
  std::int64_t next_allowed_ = 0;
  std::int64_t failures_ = 0;
};

}  // namespace

std::optional<settled_world> object_finder::run_until_settled(const cell_list& start, std::int64_t generation,
                                                              growth_is growth) {
  // What passes the limit on population any younger could not be run for long enough to be named.
  constexpr std::int64_t age_for_growth = 2048;
  std::int64_t next_for_growth = age_for_growth;
  look_schedule looks;
  if (!run_) run_ = home_->make_run();
  run_->restart(start, generation);
  for (watched_run run(*home_, *run_, limits_); !limits_.stop.stop_requested(); run.take_stride()) {
    if (run.age() < age_for_growth && run.has_outgrown()) break;
    const bool is_last = run.age() >= limits_.generations || run.has_outgrown();
    std::optional<std::int64_t> growing_since;
    if (!home_->topology().is_finite() && (is_last || run.age() >= next_for_growth)) {
      next_for_growth *= 2;
      growing_since = run.start_of_growth();
    }
    if (growing_since && growth == growth_is::named) {
      if (auto found = look_for_growth(start, generation, *growing_since, run.age())) return found;
    }
    if (run.has_outgrown()) break;
    if (!is_last && !looks.is_due(run)) continue;
    if (!growing_since) {
      if (auto found = look_at(run_->cells(), generation + run.age(), looks.horizon(run.age(), is_last))) return found;
    }
    if (is_last) break;
    looks.note_failure(run.age());
  }
  return std::nullopt;
}

settled_world object_finder::earliest(const any_world& start, settled_world later) {
  if (std::optional<settled_world> at_once = look_at(live_list(start), start.generation(), later.horizon, &later))
    return *std::move(at_once);
  for (any_world earlier = start; later.generation - earlier.generation() > 1 && !limits_.stop.stop_requested();) {
    const any_world middle = home_->advance(earlier, (later.generation - earlier.generation()) / 2,
                                            {.population = coordinate_limit, .stop = limits_.stop});
    if (std::optional<settled_world> found = look_at(live_list(middle), middle.generation(), later.horizon, &later)) {
      later = *std::move(found);
    } else {
      earlier = middle;
    }
  }
  return later;
}

}  // namespace topolife::detail
