// The loop needs nothing but the rule. Any other engine is a *lift* above it, and needs the rule's graph, which takes
// time to find, to compile, and to check at each later call. This file spends that time only where the steps would
// repay it, going by all the calls so far; rule/experience.hpp keeps the accounts.

#include "world/running/plan.hpp"

#include "engines/loop/loop.hpp"
#include "world/running/choice.hpp"
#include "world/running/learning.hpp"

#include <algorithm>
#include <limits>

namespace topolife::detail {
namespace {

constexpr double seconds_to_check_answer = 1.5e-7;

/// The one that suits the topology, or else the loop.
engine usual_lift(const topology_data& topology) {
  if (topology.lattice) return topology.numbering ? engine::dense : engine::tiles;
  return !topology.has_weights() && interface_of(engine::graph).can_answer(topology, {}) ? engine::graph : engine::loop;
}

/// The seconds that a lift would save in a run, once it was ready.
double saving_by_lift(const store& cells, const bound_rule& rule, std::int64_t steps) {
  const engine lift = usual_lift(*rule.topology());
  if (lift == engine::loop) return 0;
  const world_size size = size_of(cells);
  const estimate lifted = interface_of(lift).estimate_cost(size, rule);
  double called = std::min(loop_engine.estimate_cost(size, rule).a_generation,
                           cost_of_listing(size.in_play, size.degree, 1).a_generation);

  double a_generation = lifted.a_generation;
  const auto length = static_cast<double>(steps);
  double in_long_run = 0;
  if (rule.topology()->numbering) {
    called = std::max(called, 1e-7);
  } else {
    // However small an endless world is, in a long run it may well grow, or suit HashLife. One that is large enough for
    // the loop to have been timed on it needs longer to change much.
    in_long_run = std::min(2e-5, (rule.past().seconds_a_cell() ? 1e-9 : 4e-8) * length);
    // A learnt circuit grows with the states, and so may be no quicker than a loop that is vectorised.
    if (rule.is_learnt_by_running() && steps > 1) a_generation *= 1 + cells.state_beyond(2).value_or(1);
  }
  // After each call on a learnt graph, the world is searched for blanks.
  const double seconds_to_start = rule.is_learnt_by_running() ? 5e-6 + (1e-10 * size.held) : 2e-6;
  // The estimates are for one plane. A rule that does not say how many states it has is taken to need four.
  const auto planes = static_cast<double>(rule.is_learnt_by_running() ? 4 : planes_for(rule.states()));
  return std::max(
      0.0, (length * std::max(called - a_generation, in_long_run)) - (planes * lifted.start_up) - seconds_to_start);
}

bool is_check_repaid(std::size_t calls, double saving) {
  return static_cast<double>(calls) * seconds_to_check_answer < saving;
}

}  // namespace

rule_ptr plan::bind_for(const any_rule& rule, const world_data& start, std::int64_t steps, engine wanted) {
  if (wanted != engine::automatic || start.cells->is_spread() || !start.cells->is_listable() ||
      start.cells->values() != nullptr)
    return bind(rule, start.topology);
  return detail::bind(rule, start.topology, [&start, steps](const bound_rule& kept) {
    const double saving = saving_by_lift(*start.cells, kept, steps);
    if (!is_check_repaid(kept.calls_to_check(), saving)) return false;
    kept.past().tables.account.note_use(saving / 2);
    return true;
  });
}

plan::plan(const world_data& start, rule_ptr rule, std::int64_t steps, engine wanted)
    : cells_(*start.cells),
      generation_(start.generation),
      rule_(std::move(rule)),
      steps_(steps),
      is_lift_wanted_(wanted != engine::automatic) {
  if (is_lift_wanted_ && interface_of(wanted).can_answer == nullptr) return;
  if (usual_lift(*start.topology) == engine::loop || !cells_.is_listable() || rule_->data().is_positional) return;
  if (rule_->is_learnt_by_running()) {
    if (!start.topology->has_weights()) decide_on_learning();
    return;
  }

  // A bundled rule's table is quick to find, and needs no check. But one that draws may be seeded anew for each run.
  const bool is_free = rule_->data().is_fixed && !rule_->data().is_timed;
  if (!is_lift_wanted_ && !is_free && !rule_->is_tabulated()) decide_on_table(rule_->past().tables);
  if (rule_->needs_table_for_each_generation()) decide_on_generations();
}

plan::~plan() {
  if (learnt_) rule_->past().exchange(std::move(learnt_));
}

void plan::pay_rent() const {
  if (landlord_ != nullptr) landlord_->pay_rent(rent_);
}

void plan::give_up_learning() {
  learnt_.reset();
  if (!is_lift_wanted_) rule_->past().learning.note_failure(saving(steps_));
}

double plan::saving(std::int64_t steps) const {
  return is_lift_wanted_ ? std::numeric_limits<double>::infinity() : saving_by_lift(cells_, *rule_, steps);
}

/// While a rule keeps giving tables that have been compiled, finding its table is only a check.
void plan::decide_on_table(table_history& tables) {
  const double saved = saving(steps_);
  const std::optional<std::size_t> calls = tables.calls_to_check();
  bool is_used = calls ? is_check_repaid(*calls, saved) : tables.account.buy(saved).has_value();
  if (is_used) {
    const decision_graph* const graph = rule_->graph().get();
    if (tables.note(graph, rule_->calls_to_check(), !calls)) {
      tables.account.note_use(saved);
    } else if (calls && graph != nullptr) {
      is_used = tables.account.buy(saved).has_value();
    }
  }
  if (is_used) return;
  rule_ = rule_->without_table();
  landlord_ = &tables.account;
  rent_ = saved;
}

/// A rule that asks for the generation has a table only for one at a time.
void plan::decide_on_generations() {
  constexpr double seconds_to_tabulate = 5e-5;
  constexpr std::int64_t steps_until_review = 256;
  if (saving(1) < seconds_to_tabulate) {
    steps_ = std::min(steps_, steps_until_review);
    return;
  }
  steps_ = std::min<std::int64_t>(steps_, 1);
  rule_ = std::make_shared<const bound_rule>(*rule_, generation_);
  if (!is_lift_wanted_) decide_on_table(rule_->past().tables_of_generations);
}

void plan::decide_on_learning() {
  const double saved = saving(steps_);
  if (saved == 0) return;
  experience& past = rule_->past();
  std::unique_ptr<lesson> kept = past.exchange(nullptr);
  if (kept && !is_check_repaid(kept->learner.calls_to_check(), saved)) {
    past.exchange(std::move(kept));
    return;
  }

  // What the rule captures may have changed so that it has fewer states, and it must not be shown one that it lacks.
  const int highest = kept ? kept->learner.highest_shown() : 0;
  if (kept && (highest <= 1 || cells_.state_beyond(highest))) {
    if (kept->learner.is_true_of(*rule_)) {
      past.learning.note_use(saved);
      learnt_ = std::move(kept);
      learnt_->learner.turn_to(*rule_);
      learnt_->gain += saved;
      return;
    }
    kept.reset();
  }

  if (const std::optional<double> gain = is_lift_wanted_ ? saved : past.learning.buy(saved)) {
    learnt_ = first_lesson(cells_, *rule_, {generation_, steps_}, *gain);
    if (!learnt_) give_up_learning();
    return;
  }
  if (kept) past.exchange(std::move(kept));
  landlord_ = &past.learning;
  rent_ = saved;
}

}  // namespace topolife::detail
