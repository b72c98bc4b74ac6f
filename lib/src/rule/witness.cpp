// Neighbours that were asked for by place are set first. Each count is then made up from the places that are free, and
// those that are left take a state that was not counted.

#include "rule/witness.hpp"

#include "rule/rule_clock.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

class neighbour_places {
 public:
  explicit neighbour_places(const representative& example) : example_(example), places_(example.degree) {}

  bool set(std::size_t direction, any_state state) {
    const auto place = std::ranges::find(example_.directions, direction);
    if (place == example_.directions.end()) return state == 0;
    places_[static_cast<std::size_t>(place - example_.directions.begin())] = state;
    return true;
  }

  std::ptrdiff_t count(std::optional<any_state> state) const { return std::ranges::count(places_, state); }
  std::ptrdiff_t free() const { return count(std::nullopt); }
  std::ptrdiff_t live() const { return std::ssize(places_) - free() - count(0); }

  /// False if there are not so many free places, or there is no state to put in them.
  bool add(std::optional<any_state> state, std::ptrdiff_t more) {
    for (std::optional<any_state>& place : places_) {
      if (place || !state || more <= 0) continue;
      place = state;
      --more;
    }
    return more == 0;
  }

  std::vector<any_state> states() const {
    std::vector<any_state> all(places_.size());
    std::ranges::transform(places_, all.begin(), [](std::optional<any_state> place) { return place.value_or(0); });
    return all;
  }

 private:
  const representative& example_;
  std::vector<std::optional<any_state>> places_;
};

std::optional<any_state> lowest_of(const std::bitset<max_states>& states, std::size_t first) {
  while (first < states.size() && !states[first]) ++first;
  return first < states.size() ? std::optional(static_cast<any_state>(first)) : std::nullopt;
}

}  // namespace

std::optional<std::vector<any_state>> neighbours_that_give(std::span<const std::pair<question, std::size_t>> answers,
                                                           const representative& example,
                                                           std::bitset<max_states> can_be_seen) {
  neighbour_places places(example);
  std::bitset<max_states> uncounted = can_be_seen;
  bool is_possible = true;
  const auto for_each_asked = [&](question::kind what, const auto& arrange) {
    for (const auto& [asked, answer] : answers) {
      if (is_possible && asked.what == what) is_possible = arrange(asked.subject, answer);
    }
  };

  for_each_asked(question::kind::degree,
                 [&](std::size_t /*none*/, std::size_t degree) { return degree == example.degree; });
  for_each_asked(question::kind::cell_class,
                 [&](std::size_t /*none*/, std::size_t number) { return number == example.cell_class; });
  for_each_asked(question::kind::neighbour, [&](std::size_t direction, std::size_t state) {
    return can_be_seen[state] && places.set(direction, static_cast<any_state>(state));
  });
  for_each_asked(question::kind::count, [&](std::size_t state, std::size_t count) {
    uncounted.reset(state);
    const auto counted = static_cast<any_state>(state);
    return (count == 0 || can_be_seen[state]) &&
           places.add(counted, static_cast<std::ptrdiff_t>(count) - places.count(counted));
  });
  for_each_asked(question::kind::live, [&](std::size_t /*none*/, std::size_t count) {
    const bool has_room = places.add(lowest_of(uncounted, 1), static_cast<std::ptrdiff_t>(count) - places.live());
    uncounted &= 1;
    return has_room;
  });
  if (!is_possible || !places.add(lowest_of(uncounted, 0), places.free())) return std::nullopt;
  return places.states();
}

std::optional<std::int64_t> generation_that_gives(std::span<const std::pair<question, std::size_t>> answers) {
  std::int64_t generation = 0;
  std::int64_t period = 1;  // Moving on by this keeps the phases so far.
  for (const auto& [asked, phase] : answers) {
    if (asked.what != question::kind::phase) continue;
    for (std::size_t tried = 0; static_cast<std::size_t>(generation) % asked.subject != phase; generation += period) {
      if (++tried > asked.subject) return std::nullopt;
    }
    period = common_period(period, static_cast<std::int64_t>(asked.subject));
  }
  return generation;
}

}  // namespace topolife::detail
