#include "rule/bound_rule.hpp"

#include "base/interruption.hpp"
#include "base/message.hpp"
#include "rule/representatives.hpp"
#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

#include <bit>
#include <bitset>
#include <numeric>
#include <set>
#include <utility>

namespace topolife::detail {

namespace {

template <std::invocable Ask>
any_state same_every_time(const Ask& ask, any_state self, std::size_t times) {
  const any_state first = ask();
  while (--times > 0) {
    const any_state again = ask();
    if (again == first) continue;
    fail<impure_rule>(
        "the rule gave ", first, " and then ", again, " for the same cell in state ", self,
        " with the same neighbours, but a rule must be a pure function: its answers are kept and used again. ",
        "For chance, take the cell as the first parameter and draw with soup(p, seed)(cell), ",
        "and evolve a step at a time with a new seed for each");
  }
  return first;
}

}  // namespace

bound_rule::bound_rule(std::shared_ptr<const rule_data> rule, topology_ptr topology)
    : rule_(std::move(rule)), topology_(std::move(topology)), states_(states_of(*rule_)) {
  if (hides_states()) {
    std::ranges::copy(rule_->traits->seen_as, seen_as_.begin());
  } else {
    std::iota(seen_as_.begin(), seen_as_.end(), any_state{0});
  }
}

bound_rule::bound_rule(const bound_rule& whole, table_ptr part) : bound_rule(whole.rule_, whole.topology_) {
  states_ = part->states;
  tabulation_.get([&part] { return tabulation{std::move(part)}; });
}

any_state bound_rule::next(const any_cell& cell, any_state self, std::span<any_state> around) const {
  heed_interruption(around.size() + 1);
  for (any_state& state : around) state = seen_as(state);
  return next(self, {topology_.get(), &cell, around});
}

any_state bound_rule::next(any_state self, const surroundings& around) const {
  if (!is_counting()) return checked(rule_->by_neighbourhood(self, around));
  return next_by_count(self, around.live());
}

bool bound_rule::next(const cell_row& row) const {
  heed_interruption(row.next.size() * (row.neighbours.size() + 1));
  const bool asked_more = rule_->by_row(row);
  if (states_ < max_states) checked(highest_of(row.next));
  return asked_more;
}

any_state bound_rule::settled_answer(any_state self, const surroundings& around, std::size_t times) const {
  heed_interruption(times * around.states.size());
  return same_every_time([&] { return next(self, around); }, self, times);
}

any_state bound_rule::settled_answer(any_state self, int live, std::size_t times) const {
  heed_interruption(times);
  return same_every_time([&] { return next_by_count(self, live); }, self, times);
}

std::size_t bound_rule::times_to_ask(double questions) const {
  // A rare draw takes many calls to show. A loop that names its rule afresh at every step should not pay for them each
  // time, so only the 1st, 2nd, 4th, 8th, ... rule of a type is tried so hard.
  const double calls = std::has_single_bit(rule_->earlier_of_its_type + 1) ? 1 << 15 : 1 << 7;
  constexpr double many_questions = 1 << 16;
  return static_cast<std::size_t>(std::max(questions < many_questions ? 3.0 : 2.0, calls / std::max(questions, 8.0)));
}

any_state bound_rule::checked(any_state result) const {
  if (result >= states_) fail("the rule gave the state ", result, ", but it declares only ", states_, " states");
  return result;
}

void bound_rule::require_state(any_state highest) const {
  if (highest < states_) return;
  fail("the world has a cell in state ", highest, ", but the rule", rule_->name.empty() ? "" : " ",
       printable(rule_->name), " has only the states 0 to ", states_ - 1);
}

std::optional<any_state> bound_rule::next_background(any_state background) const {
  const std::scoped_lock lock(backgrounds_mutex_);
  for (const auto& [before, after] : backgrounds_) {
    if (before == background) return after;
  }
  const std::optional<any_state> after = find_next_background(background);
  // A verdict that was reached for want of a cell to try need not stand once there is one.
  if (after || topology_->origin || topology_->cache->known_cell() != nullptr)
    backgrounds_.emplace_back(background, after);
  return after;
}

std::optional<any_state> bound_rule::find_next_background(any_state background) const {
  if (rule_->is_positional) return std::nullopt;
  const bool may_flip = topology_->lattice && !topology_->numbering && !has_open_edge(*topology_->lattice);
  const auto accept = [may_flip](any_state result) {
    return may_flip || result == 0 ? std::optional(result) : std::nullopt;
  };
  if (is_counting() && seen_as(background) == 0) return accept(settled_answer(background, 0, times_to_ask(1)));

  std::optional<std::vector<representative>> every_kind = representatives_of(*topology_);
  if (!every_kind && may_flip && topology_->lattice->stencil().classes() == 1)
    every_kind = {{{middle_cell(*topology_->lattice), highest_degree(*topology_)}}};
  if (!every_kind) return background == 0 && keeps_function_empty() ? accept(0) : std::nullopt;
  std::set<any_state> results;
  for (const representative& example : *every_kind) {
    const std::vector<any_state> states(example.degree, seen_as(background));
    results.insert(settled_answer(background, {topology_.get(), &example.cell, states}, 3));
  }
  return results.size() == 1 ? accept(*results.begin()) : std::nullopt;
}

/// Not every degree is known, so trials near one cell speak for the rest only if the rule never asks about the degree.
/// One that declares `counts_only` may loop over its neighbours, but is not believed if it counts the empty ones.
bool bound_rule::keeps_function_empty() const {
  const std::vector<representative> nearby = nearby_representatives(*topology_);
  try {
    const any_cell nowhere;
    if (nearby.empty()) return settled_answer(0, {topology_.get(), &nowhere, {}, true}, 3) == 0;
  } catch (const surroundings::unknown_degree&) {
    return false;
  }
  const bool is_promised = rule_->traits && rule_->traits->counts_only;
  return std::ranges::all_of(nearby, [&](const representative& example) {
    const std::vector<any_state> empties(example.degree);
    const surroundings around{topology_.get(), &example.cell, empties};
    return settled_answer(0, around, 3) == 0 && !(is_promised ? around.had_empties_counted : around.was_measured);
  });
}

any_state bound_rule::uniform_after(any_state background, std::int64_t steps) const {
  std::vector<any_state> earlier;
  for (; steps > 0; --steps) {
    const any_state after = next_background(background).value_or(0);
    if (after == background) break;
    if (const auto repeat = std::ranges::find(earlier, background); repeat != earlier.end()) {
      return repeat[steps % (earlier.end() - repeat)];
    }
    earlier.push_back(std::exchange(background, after));
  }
  return background;
}

bool bound_rule::keeps_uniform(any_state background) const {
  for (std::bitset<max_states> met; !met[background];) {
    met.set(background);
    const std::optional<any_state> after = next_background(background);
    if (!after) return false;
    background = *after;
  }
  return true;
}

}  // namespace topolife::detail
