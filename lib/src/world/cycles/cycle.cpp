// Finds a cycle by leaps, for the worlds that have no fingerprints. A world that is far enough ahead is in the cycle,
// if there is one, and its period is found by baby steps and giant steps. To try every period up to a million, the
// hashes of 512 consecutive generations are kept, and those of each 512th after them are looked up. Whatever the
// period is, one of the giant steps lands a whole period after one of the baby steps. So 2500 worlds are looked at
// rather than a million, and an engine can take each giant step in one leap.
//
// Most cycles come early, so the search is made in rounds, each four times as far ahead as the last, and later sixteen.
// Once the period is known, a search by halves finds the first generation that comes back.
#include <topolife/cycle.hpp>

#include "base/text/message.hpp"
#include "stores/store.hpp"
#include "world/cycles/course.hpp"
#include "world/cycles/fingerprints.hpp"
#include "world/cycles/overflow_watch.hpp"
#include "world/cycles/repeats.hpp"

#include <bit>

namespace topolife::detail {
namespace {

/// Rounded up.
int half_the_digits_of(std::int64_t number) { return (65 - std::countl_zero(static_cast<std::uint64_t>(number))) / 2; }

class cycle_finder {
 public:
  cycle_finder(const world_data& start, const evolution& task, std::int64_t limit, const state_type& type,
               const world_visitor& on_the_way)
      : start_(start),
        step_(task),
        rule_(bind(task.rule, start.topology)),
        on_the_way_(on_the_way),
        limit_(limit),
        type_(type),
        now_(start),
        overflows_(start) {}

  std::optional<cycle> run() {
    // In the last round the world is at the limit, so it is in the cycle if the first repeat has come by then.
    for (int round = half_the_digits_of(limit_); round >= 0 && !is_stopped(); --round) {
      const std::int64_t ahead = limit_ >> round >> round;
      if (constexpr std::int64_t early = 1 << 12; ahead > early && round % 2 != 0) continue;
      constexpr std::int64_t legs = 16;
      while (elapsed() < ahead && !is_stopped()) advance(std::min((ahead / legs) + 1, ahead - elapsed()));
      // From a world that is not yet in the cycle, what is found may be a multiple of the period.
      const std::optional<std::int64_t> lap = find_lap(ahead);
      const std::optional<std::int64_t> period = lap ? find_lap(*lap) : std::nullopt;
      if (std::optional<cycle> found = period ? first_lasting_repeat(*period) : std::nullopt) return found;
    }
    return std::nullopt;
  }

 private:
  /// Under a rule that has no period, nothing that comes back is sure to do so again.
  bool is_stopped() const { return step_.options.stop.stop_requested() || rule_->period() == 0; }

  std::int64_t elapsed() const { return now_.generation - start_.generation; }

  world_data after(const world_data& from, std::int64_t steps) const {
    return evolution{step_.rule, steps, step_.options}.run(from, type_);
  }

  void advance(std::int64_t steps) {
    now_ = overflows_.after(now_, steps, std::bind_front(&cycle_finder::after, this));
    if (on_the_way_ && elapsed() <= limit_) on_the_way_(now_);
  }

  /// Goes on until the world is a repeat of one since this call, and says how long ago that was. It finds any period up
  /// to `longest`.
  std::optional<std::int64_t> find_lap(std::int64_t longest) {
    const world_data first = now_;
    const std::int64_t babies = std::int64_t{1} << std::max(half_the_digits_of(longest) - 1, 0);
    sighting_log log;
    budgeted_vector<any_point> corners("the search for a cycle");
    for (std::int64_t taken = 0; taken < longest + babies && !is_stopped();) {
      if (now_.cells->values() != nullptr) return find_lap_step_by_step(longest);
      const sighting here = sight(now_);
      const auto is_repeat = [&](std::int64_t earlier) {
        const std::int64_t baby = earlier - first.generation;
        const any_point shift = here.corner - corners[static_cast<std::size_t>(baby)];
        if (is_stopped() || !would_repeat(*rule_, now_.generation - earlier, shift)) return false;
        if (may_meet_obstacle(shift) && !has_same_links_ahead(now_, shift)) return false;
        return shift_between(after(first, baby), now_, *rule_).has_value();
      };
      if (const std::optional<std::int64_t> earlier = log.find(here.hash, is_repeat)) return now_.generation - *earlier;
      if (taken < babies) {
        log.add(here.hash, now_.generation);
        corners.push_back(here.corner);
      }
      const std::int64_t steps = taken < babies ? 1 : babies;
      taken += steps;
      if (taken < longest + babies) advance(steps);
    }
    return std::nullopt;
  }

  /// The same for values. They need have no hash, and no engine takes many steps for less than it takes each.
  std::optional<std::int64_t> find_lap_step_by_step(std::int64_t longest) {
    const world_data first = now_;
    while (now_.generation - first.generation < longest && !is_stopped()) {
      advance(1);
      const std::optional<any_point> shift = shift_between(first, now_, *rule_);
      if (shift && !is_stopped() && (!may_meet_obstacle(*shift) || has_same_links_ahead(now_, *shift)))
        return now_.generation - first.generation;
    }
    return std::nullopt;
  }

  bool may_meet_obstacle(const any_point& shift) const {
    return !start_.topology->lattice && shift != any_point::filled(shift.size());
  }

  /// A ship that may meet an obstacle is followed for the whole of the limit. If it has left its course already, the
  /// cycle that the world is now in began later.
  std::optional<cycle> first_lasting_repeat(std::int64_t period) const {
    for (world_data from = start_; from.generation < now_.generation;) {
      std::optional<cycle> found = first_repeat(from, period);
      if (!found || !may_meet_obstacle(found->shift)) return found;
      const world_data first = after(from, found->start - from.generation);
      const std::optional<std::int64_t> lost = generation_off_course(first, *found, step_, type_, limit_);
      if (is_stopped() || lost > now_.generation) break;
      if (!lost) return found;
      from = after(first, *lost - period + 1 - first.generation);
    }
    return std::nullopt;
  }

  std::optional<cycle> first_repeat(const world_data& from, std::int64_t period) const {
    struct pair_of_worlds {
      world_data behind;
      world_data ahead;
    };
    pair_of_worlds early{from, after(from, period)};
    std::optional<any_point> shift = shift_between(early.behind, early.ahead, *rule_);
    std::int64_t first = shift ? from.generation : now_.generation;
    while (first - early.behind.generation > 1 && !is_stopped()) {
      const auto half =
          static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(first - early.behind.generation - 1)));
      pair_of_worlds middle{after(early.behind, half), after(early.ahead, half)};
      if (const std::optional<any_point> found = shift_between(middle.behind, middle.ahead, *rule_)) {
        first = middle.behind.generation;
        shift = found;
      } else {
        early = std::move(middle);
      }
    }
    if (!shift || is_stopped() || first + period - start_.generation > limit_) return std::nullopt;
    return cycle{first, period, *shift};
  }

  const world_data& start_;
  const evolution& step_;
  rule_ptr rule_;
  const world_visitor& on_the_way_;
  std::int64_t limit_;
  const state_type& type_;
  world_data now_;
  overflow_watch overflows_;
};

}  // namespace

std::int64_t period_of(const any_rule& rule, const any_space& where) {
  return bind(rule, access::data(where))->period();
}

std::optional<cycle> find_cycle(const world_data& start, const evolution& task, std::int64_t limit,
                                const state_type& type, const world_visitor& on_the_way) {
  if (limit < 0) fail("the limit on finding a cycle is ", limit, " generations, but cannot be negative");
  // Every leg of the search must be under one rule, whose period is found on the way.
  const bool may_change = !data_of(task.rule).is_fixed;
  const evolution step{may_change ? task.rule.on(access::face<any_space>(start.topology)) : task.rule, 1, task.options};
  // This throws if the world, the rule and the engine do not go together.
  const world_data ready = evolution{step.rule, 0, {.engine = step.options.engine}}.run(start, type);
  if (ready.cells->values() == nullptr) {
    const auto quickly = find_cycle_by_fingerprints(ready, step, limit, on_the_way);
    if (const auto* const found = std::get_if<std::optional<cycle>>(&quickly)) return *found;
  }
  return cycle_finder(ready, step, limit, type, on_the_way).run();
}

}  // namespace topolife::detail
