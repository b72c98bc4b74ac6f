#include "rule/bound_rule.hpp"

#include <topolife/detail/message.hpp>

#include "rule/specimens.hpp"
#include "topology/geometry.hpp"

#include <bitset>
#include <numeric>
#include <set>
#include <utility>

namespace topolife::detail {

bound_rule::bound_rule(std::shared_ptr<const rule_data> rule, topology_ptr topology)
    : rule_(std::move(rule)), topology_(std::move(topology)), states_(states_of(*rule_)) {
  if (rule_->traits && !rule_->traits->seen_as.empty()) {
    std::ranges::copy(rule_->traits->seen_as, seen_as_.begin());
  } else {
    std::iota(seen_as_.begin(), seen_as_.end(), any_state{0});
  }
}

any_state bound_rule::next(const any_cell& cell, any_state self, std::span<any_state> around) const {
  for (any_state& state : around) state = seen_as(state);
  return next(self, {topology_.get(), &cell, around});
}

any_state bound_rule::next(any_state self, const surroundings& around) const {
  if (!is_counting()) return checked(rule_->by_neighbourhood(self, around));
  return next_by_count(self, static_cast<int>(std::ssize(around.states) - std::ranges::count(around.states, 0)));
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
  return backgrounds_.emplace_back(background, find_next_background(background)).second;
}

std::optional<any_state> bound_rule::find_next_background(any_state background) const {
  if (rule_->is_positional) return std::nullopt;
  const bool may_flip = topology_->lattice && !topology_->numbering && !has_open_edge(*topology_->lattice);
  const auto accept = [may_flip](any_state result) {
    return may_flip || result == 0 ? std::optional(result) : std::nullopt;
  };
  if (is_counting() && seen_as(background) == 0) return accept(next_by_count(background, 0));

  const auto ask = [&](const specimen& example, bool& was_measured) {
    const std::vector<any_state> states(example.degree, seen_as(background));
    const surroundings around{topology_.get(), &example.cell, states};
    const any_state result = next(background, around);
    was_measured = around.was_measured;
    return result;
  };
  bool was_measured = false;
  if (const std::optional<std::vector<specimen>> every_kind = specimens_of(*topology_)) {
    std::set<any_state> results;
    for (const specimen& example : *every_kind) results.insert(ask(example, was_measured));
    return results.size() == 1 ? accept(*results.begin()) : std::nullopt;
  }
  // Degrees are unknown, so one trial speaks for every cell only if the rule never asked about the degree.
  const any_state result = ask(any_specimen(*topology_), was_measured);
  const bool ignores_degree = !was_measured || (rule_->traits && rule_->traits->counts_only);
  return background == 0 && result == 0 && ignores_degree ? accept(0) : std::nullopt;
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
