#include "rule/bound_rule.hpp"

#include "base/text/message.hpp"
#include "base/threads/interruption.hpp"
#include "rule/tree_learner.hpp"

#include <numeric>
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
        "For chance, take a moment as the last parameter and draw with its chance(p)");
  }
  return first;
}

}  // namespace

bound_rule::bound_rule(std::shared_ptr<const rule_data> rule, topology_ptr topology, scrutiny care,
                       std::shared_ptr<rule_clock> clock, std::shared_ptr<experience> past)
    : rule_(std::move(rule)),
      topology_(std::move(topology)),
      care_(care),
      states_(states_of(*rule_)),
      clock_(std::move(clock)),
      past_(std::move(past)) {
  if (hides_states()) {
    std::ranges::copy(rule_->traits->seen_as, seen_as_.begin());
  } else {
    std::iota(seen_as_.begin(), seen_as_.end(), any_state{0});
  }
}

bound_rule::bound_rule(const bound_rule& whole, tabulation given)
    : bound_rule(whole.rule_, whole.topology_, scrutiny::light, whole.clock_, whole.past_) {
  if (given.graph) states_ = given.graph->states;
  tabulation_.get([&given] { return std::move(given); });
}

bound_rule::bound_rule(const bound_rule& whole, std::int64_t only_generation)
    : bound_rule(whole.rule_, whole.topology_, whole.care_, std::make_shared<rule_clock>(), whole.past_) {
  only_generation_ = only_generation;
}

const tabulation& bound_rule::tabulated() const {
  return tabulation_.get([this] {
    tabulation found = tabulate(*this);
    if (found.graph) calls_to_check_ = answers_settled_.load();
    return found;
  });
}

rule_ptr bound_rule::widened() const {
  if (!rule_->widen) return nullptr;
  return widened_.get([this] {
    auto wide = std::make_shared<rule_data>(data_of(rule_->widen()));
    wide->seed = rule_->seed;
    return std::make_shared<const bound_rule>(std::move(wide), topology_, scrutiny::none, clock_, past_);
  });
}

rule_ptr bound_rule::without_table() const {
  return std::make_shared<const bound_rule>(*this, tabulation{nullptr, "calling the rule is quicker than its table"});
}

bool bound_rule::is_current() const {
  std::unique_lock lock(backgrounds_mutex_);
  steady_spell_ = {};  // Checking it would cost as much as finding it again.
  const auto backgrounds = backgrounds_;
  lock.unlock();
  const decision_graph* const graph = graph_so_far();
  if (graph == nullptr && backgrounds.empty()) return true;

  const bound_rule afresh(rule_, topology_, scrutiny::none);
  if (graph != nullptr) {
    const auto& explorer = tabulated().explorer;
    const bool is_same = explorer ? explorer->is_true_of(afresh) : afresh.graph() && *afresh.graph() == *graph;
    if (!is_same) return false;
  }
  try {
    return std::ranges::all_of(
        backgrounds, [&](const auto& kept) { return afresh.find_next_background(kept.first, {}) == kept.second; });
  } catch (const beyond_bytes&) {
    return false;
  }
}

bool bound_rule::needs_table_for_each_generation() const {
  return rule_->is_timed && !topology_->has_weights() && (topology_->lattice || topology_->numbering) && !graph() &&
         rule_->traits && !rule_->is_positional && clock_->has_told_generation();
}

any_state bound_rule::next(const any_cell& cell, any_state self, std::span<any_state> around, std::int64_t generation,
                           std::span<const double> weights) const {
  heed_interruption(around.size() + 1);
  for (any_state& state : around) state = seen_as(state);
  return next(self, {.topology = topology_.get(),
                     .cell = &cell,
                     .states = around,
                     .when = at(generation),
                     .weights = weights.empty() ? nullptr : weights.data()});
}

any_state bound_rule::next(any_state self, const surroundings& around) const {
  around.seed = around.whole_seed = rule_->seed;
  around.draws = 0;
  around.links_are_repeated = topology_->repeats_stand_for_weights;
  if (topology_->has_weights() && around.weights == nullptr && !around.states.empty())
    return next_with_weights(self, around);
  if (!is_counting()) return checked(rule_->by_neighbourhood(self, around));
  return next_by_count(self, around.live());
}

any_state bound_rule::next_with_weights(any_state self, const surroundings& around) const {
  std::vector<double> weights;
  topology_->weights_of(*around.cell, weights);
  if (weights.size() != around.states.size())
    fail("the cell ", *around.cell, " had ", around.states.size(), " neighbours and then ", weights.size(),
         ", but a topology must be a pure function");
  const surroundings weighed = around;
  weighed.weights = weights.data();
  const any_state result = next(self, weighed);
  around.take_notes_from(weighed);
  return result;
}

bool bound_rule::next(const cell_row& row) const {
  heed_interruption(row.length * (row.degree + 1));
  const bool asked_more = apply_to_row(*rule_, row);
  if (states_ < max_states && !rule_->gives_bool) checked(highest_of({row.next, row.length}));
  return asked_more;
}

any_state bound_rule::settled_answer(any_state self, const surroundings& around, std::size_t times) const {
  heed_interruption(times * around.states.size());
  count_settled_answer();
  return same_every_time([&] { return next(self, around); }, self, times);
}

any_state bound_rule::settled_answer(any_state self, int live, std::size_t times) const {
  heed_interruption(times);
  count_settled_answer();
  return same_every_time([&] { return next_by_count(self, live); }, self, times);
}

std::size_t bound_rule::times_to_ask(double questions) const {
  if (care_ == scrutiny::none) return 1;
  if (only_generation_) return 2;
  const double calls = care_ == scrutiny::thorough ? 1 << 15 : 1 << 7;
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

}  // namespace topolife::detail
