#pragma once

#include <topolife/error.hpp>
#include <topolife/rule.hpp>

#include "base/threads/once.hpp"
#include "rule/representatives.hpp"
#include "rule/rule_clock.hpp"
#include "rule/tabulation.hpp"

#include <atomic>
#include <limits>
#include <memory>
#include <optional>
#include <span>

namespace topolife::detail {

class experience;

/// A rule gave two answers to one question.
class impure_rule : public error {
 public:
  using error::error;
};

/// The generations that a run is to read: `steps` of them, from `first` on.
struct interval {
  std::int64_t first = 0;
  std::int64_t steps = 1;
};

/// A rule on one topology: the only way in which engines call a user's rule.
class bound_rule {
 public:
  /// How hard to look for a rule that gives two answers to one question.
  enum class scrutiny : std::uint8_t { thorough, light, none };

  bound_rule(std::shared_ptr<const rule_data> rule, topology_ptr topology, scrutiny care,
             std::shared_ptr<rule_clock> clock = std::make_shared<rule_clock>(),
             std::shared_ptr<experience> past = nullptr);

  /// The same rule with no graph, or as far as this one knows it, for worlds of the graph's states.
  bound_rule(const bound_rule& whole, tabulation given);

  /// The same rule in one generation. It can then have a table even if it asks which that is.
  bound_rule(const bound_rule& whole, std::int64_t only_generation);

  const topology_ptr& topology() const { return topology_; }
  const rule_data& data() const { return *rule_; }
  /// The rule as it is here, to bind to another topology without adapting it or undoing this binding.
  const any_rule& as_any_rule() const {
    return as_any_rule_.get([this] { return access::face<any_rule>(*rule_); });
  }
  int states() const { return states_; }
  /// That of the states in its rows.
  const state_type& type() const { return rule_->values != nullptr ? *rule_->values : state_type_of<any_state>(); }
  /// For a rule of bytes that is written for wider integers: the same, of those as values. Otherwise null.
  std::shared_ptr<const bound_rule> widened() const;
  experience& past() const { return *past_; }

  bool hides_states() const { return rule_->traits && !rule_->traits->seen_as.empty(); }

  /// How a neighbour in this state looks.
  any_state seen_as(any_state state) const { return seen_as_[state]; }
  const looks& looks_of_states() const { return seen_as_; }

  /// The next state of `cell`. `around` has its neighbours' states, and is overwritten with how they look. The
  /// topology is asked for the weights of the links unless they are given.
  any_state next(const any_cell& cell, any_state self, std::span<any_state> around, std::int64_t generation,
                 std::span<const double> weights = {}) const;

  /// For a neighbourhood whose states are already as they look.
  any_state next(any_state self, const surroundings& around) const;

  /// A whole row at once. Gives whether the rule asked more than counts of states other than empty.
  bool next(const cell_row& row) const;

  /// Whether the rows must say just which cells they have.
  bool tells_cells_apart() const {
    return rule_->is_positional || !rule_->tests.empty() || rule_->is_called_by_cell() ||
           (rule_->is_unstoppable && !topology_->lattice);
  }

  /// For the surroundings of a call that reads this generation.
  occasion at(std::int64_t generation) const { return {generation, clock_.get()}; }
  std::optional<std::int64_t> only_generation() const { return only_generation_; }

  /// Whatever the rule has done so far, it would do again so many generations later; 0 if there is no such number.
  std::int64_t period() const { return clock_->period(); }

  bool has_asked_generation() const { return clock_->has_told_generation(); }

  /// Whether it has a table only a generation at a time.
  bool needs_table_for_each_generation() const;

  bool is_counting() const { return static_cast<bool>(rule_->by_count); }
  any_state next_by_count(any_state self, int live) const { return checked(rule_->by_count(self, live)); }

  /// For a question whose answer will be kept and used again. It is asked `times` times, and a rule that changes its
  /// answer is refused.
  any_state settled_answer(any_state self, const surroundings& around, std::size_t times) const;
  any_state settled_answer(any_state self, int live, std::size_t times) const;

  /// How many times to ask each of so many questions, to be fairly sure of catching a rule that draws at random.
  std::size_t times_to_ask(double questions) const;

  /// Throws if a world whose highest state is this one cannot be run.
  void require_state(any_state highest) const;

  /// A rule that declares no states may be called only on neighbourhoods that occur, so it has no table in advance.
  bool is_learnt_by_running() const { return !rule_->traits && !rule_->is_positional; }

  const tabulation& tabulated() const;
  /// Null if it has none.
  const graph_ptr& graph() const { return tabulated().graph; }
  /// These two do not call the rule.
  bool is_tabulated() const { return tabulation_.peek() != nullptr; }
  const decision_graph* graph_so_far() const { return is_tabulated() ? graph().get() : nullptr; }

  /// The same rule, for a run that would not repay finding its graph.
  std::shared_ptr<const bound_rule> without_table() const;

  /// Whether the function still gives the answers that are kept. What it captures may have changed.
  bool is_current() const;
  /// About how many calls that takes.
  std::size_t calls_to_check() const { return calls_to_check_.load(std::memory_order_relaxed); }

  /// Whether a boundless expanse of one state stays uniform, so that a list of the other cells describes the world: for
  /// ever, or if time matters to the rule, for as long as the run.
  bool keeps_uniform(any_state background, interval run) const;

  /// Whether empty space stays empty in every generation of the run.
  bool keeps_empty(interval run) const { return follow_background(0, run, true).has_value(); }

  /// What such an expanse becomes.
  any_state uniform_after(any_state background, interval run) const {
    return follow_background(background, run).value_or(0);
  }

 private:
  /// For a rule that takes the moment: the generations, from `first` to just before `end`, that are known to leave a
  /// background as it is.
  struct steady_spell {
    any_state background = 0;
    std::int64_t first = 0;
    std::int64_t end = 0;
  };

  any_state next_with_weights(any_state self, const surroundings& around) const;
  any_state checked(any_state result) const;
  /// A count that is lost between threads does no harm.
  void count_settled_answer() const {
    answers_settled_.store(answers_settled_.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  }

  // These are in background.cpp.
  std::optional<any_state> follow_background(any_state background, interval run, bool must_stay = false) const;
  std::optional<any_state> next_background(any_state background, const occasion& when) const;
  std::optional<any_state> find_next_background(any_state background, const occasion& when) const;
  std::optional<any_state> only_answer(any_state self, surroundings& around) const;
  bool keeps_function_empty(const occasion& when) const;

  std::shared_ptr<const rule_data> rule_;
  topology_ptr topology_;
  scrutiny care_;
  int states_;
  looks seen_as_{};
  std::shared_ptr<rule_clock> clock_;
  std::shared_ptr<experience> past_;
  std::optional<std::int64_t> only_generation_;
  once<any_rule> as_any_rule_;
  once<tabulation> tabulation_;
  once<std::shared_ptr<const bound_rule>> widened_;
  mutable std::atomic<std::size_t> answers_settled_ = 0;
  mutable std::atomic<std::size_t> calls_to_check_ = 0;
  once<std::optional<std::vector<representative>>> representatives_;
  mutable std::mutex backgrounds_mutex_;
  mutable std::vector<std::pair<any_state, std::optional<any_state>>> backgrounds_;
  mutable steady_spell steady_spell_;
};

using rule_ptr = std::shared_ptr<const bound_rule>;

/// Binding the same rule to the same topology again gives the same object, tables and all, unless the function no
/// longer agrees with them. Where finding that out is not worth the calls, it gives the rule with no table.
rule_ptr bind(const any_rule& rule, const topology_ptr& topology,
              const std::function<bool(const bound_rule& kept)>& is_worth_checking = {});

}  // namespace topolife::detail
