// What a rule makes of endless space that is all in one state.

#include "rule/bound_rule.hpp"
#include "rule/script.hpp"
#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

#include <set>

namespace topolife::detail {

bool bound_rule::keeps_uniform(any_state background, interval run) const {
  return follow_background(background, rule_->is_timed ? run : interval{0, max_states}).has_value();
}

/// Nothing if it ever stops being uniform or, where it `must_stay`, changes. Laps are found as in Brent's method, and
/// skipped.
std::optional<any_state> bound_rule::follow_background(any_state background, interval run, bool must_stay) const {
  std::unique_lock lock(backgrounds_mutex_);
  steady_spell spell = steady_spell_;
  lock.unlock();
  if (spell.background != background || run.first < spell.first || run.first > spell.end)
    spell = {background, run.first, run.first};
  if (run.steps <= spell.end - run.first) return background;
  run = {spell.end, run.steps - (spell.end - run.first)};

  rule_clock own_clock;  // Empty space may have a period where the rule has none.
  any_state marker = background;
  bool has_stayed = true;
  bool has_lapped = false;
  for (std::int64_t done = 0, marked_at = 0; done < run.steps;) {
    const std::optional<any_state> after = next_background(background, {run.first + done++, &own_clock});
    has_stayed = has_stayed && after == background;
    if (!after || (must_stay && !has_stayed)) return std::nullopt;
    background = *after;
    const std::int64_t lap = done - marked_at;
    if (background == marker && own_clock.period() != 0 && lap % own_clock.period() == 0) {
      done = run.steps - ((run.steps - done) % lap);
      has_lapped = true;
    }
    if (lap > marked_at) std::tie(marker, marked_at) = std::pair(background, done);
  }
  clock_->note_period(own_clock.period());
  if (own_clock.has_told_generation()) clock_->note_generation();

  if (has_stayed && rule_->is_timed) {
    lock.lock();
    steady_spell_ = {background, spell.first, has_lapped ? coordinate_limit : run.first + run.steps};
  }
  return background;
}

std::optional<any_state> bound_rule::next_background(any_state background, const occasion& when) const {
  if (rule_->is_timed) return find_next_background(background, when);
  const std::scoped_lock lock(backgrounds_mutex_);
  for (const auto& [before, after] : backgrounds_) {
    if (before == background) return after;
  }
  const std::optional<any_state> after = find_next_background(background, when);
  // A verdict that was reached for want of a cell to try need not stand once there is one.
  if (after || topology_->origin || topology_->cache->known_cell() != nullptr)
    backgrounds_.emplace_back(background, after);
  return after;
}

std::optional<any_state> bound_rule::find_next_background(any_state background, const occasion& when) const {
  if (rule_->is_positional) return std::nullopt;
  const bool may_flip = topology_->lattice && !topology_->numbering && !has_open_edge(*topology_->lattice);
  const auto accept = [may_flip](std::optional<any_state> result) {
    return may_flip || result == 0 ? result : std::nullopt;
  };
  if (is_counting() && seen_as(background) == 0) return accept(settled_answer(background, 0, times_to_ask(1)));

  const auto& every_kind = representatives_.get([&] {
    std::optional<std::vector<representative>> found = representatives_of(*topology_);
    if (!found && may_flip && topology_->lattice->stencil().classes() == 1)
      found = {{{middle_cell(*topology_->lattice), highest_degree(*topology_)}}};
    return found;
  });
  if (!every_kind) return background == 0 && keeps_function_empty(when) ? accept(0) : std::nullopt;

  std::set<std::optional<any_state>> results;
  for (const representative& example : *every_kind) {
    const std::vector<any_state> states(example.degree, seen_as(background));
    surroundings around{.topology = topology_.get(), .cell = &example.cell, .states = states, .when = when};
    results.insert(only_answer(background, around));
  }
  return results.size() == 1 ? accept(*results.begin()) : std::nullopt;
}

/// The next state, if it is the same however the draws and tests fall. Each script is the last with its final failure
/// turned to a pass, which goes through them all.
std::optional<any_state> bound_rule::only_answer(any_state self, surroundings& around) const {
  if (!rule_->is_timed && rule_->tests.empty()) return settled_answer(self, around, 3);
  constexpr int most_scripts = 1 << 10;
  rule_clock* const clock = std::exchange(around.when.clock, nullptr);  // A draw that changes nothing spoils no period.
  answered_questions script;
  answered_questions heard;
  std::optional<any_state> result;
  for (int tried = 0; tried < most_scripts; ++tried) {
    around.when.script = &script;
    around.transcript = &heard;
    const any_state answer = next(self, around);
    around.when.script = nullptr;  // `around` outlives these two.
    around.transcript = nullptr;
    if (result.value_or(answer) != answer) return std::nullopt;
    result = answer;
    for (const auto& [asked, given] : heard) {
      if (asked.what == question::kind::phase) clock->note_period(static_cast<std::int64_t>(asked.subject));
      if (asked.what == question::kind::generation) clock->note_generation();
    }
    while (!heard.empty() && (!is_scripted(heard.back().first) || heard.back().second != 0)) heard.pop_back();
    if (heard.empty()) return result;
    heard.back().second = 1;
    script = std::exchange(heard, {});
  }
  return std::nullopt;
}

/// Not every degree is known, so trials near one cell speak for the rest only if the rule never asks about the degree.
/// One that declares `counts_only` may loop over its neighbours, but is not believed if it counts the empty ones.
bool bound_rule::keeps_function_empty(const occasion& when) const {
  const std::vector<representative> nearby = nearby_representatives(*topology_);
  try {
    const any_cell nowhere;
    surroundings around{
        .topology = topology_.get(), .cell = &nowhere, .states = {}, .is_any_degree = true, .when = when};
    if (nearby.empty()) return only_answer(0, around) == 0;
  } catch (const surroundings::unknown_degree&) {
    return false;
  }
  const bool is_promised = rule_->traits && rule_->traits->counts_only;
  return std::ranges::all_of(nearby, [&](const representative& example) {
    const std::vector<any_state> empties(example.degree);
    surroundings around{.topology = topology_.get(), .cell = &example.cell, .states = empties, .when = when};
    return only_answer(0, around) == 0 && !(is_promised ? around.had_empties_counted : around.was_measured);
  });
}

}  // namespace topolife::detail
