// Turns a function into a graph by calling it. A rule that takes a neighbourhood is first tried once for each set of
// counts, while the neighbourhood notes what it is asked: a pure function that asked only for counts can depend on
// nothing else. Failing that, it is tried on every arrangement around every kind of cell.
#include "rule/tabulation.hpp"

#include "base/text/message.hpp"
#include "rule/bound_rule.hpp"
#include "rule/representatives.hpp"
#include "rule/tree_learner.hpp"
#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>
#include <optional>
#include <ranges>

namespace topolife::detail {
namespace {

using link = decision_graph::link;

constexpr double most_entries = 1 << 20;
constexpr double most_neighbours_shown = 1 << 27;

/// Steps `digits` as an odometer; false once it has gone round.
bool increment(std::vector<std::size_t>& digits, std::size_t radix) {
  for (std::size_t& digit : digits) {
    if (++digit < radix) return true;
    digit = 0;
  }
  return false;
}

/// A rule's result for each state of the cell and each set of answers to some questions, while those are being found.
class results_table {
 public:
  results_table(std::size_t states, std::vector<question> questions, std::size_t answers)
      : states_(states), questions_(std::move(questions)), answers_(answers), results_("the rule's table") {
    for (std::size_t k = 0; k < questions_.size(); ++k) width_ *= answers;
    results_.resize(states * width_, decision_graph::never);
  }

  /// False if it already says something else.
  bool note(std::size_t self, std::span<const std::size_t> answers, any_state result) {
    std::size_t place = self;
    for (const std::size_t answer : answers | std::views::reverse) place = (place * answers_) + answer;
    if (results_[place] == decision_graph::never) results_[place] = result;
    return results_[place] == result;
  }

  /// The last question is asked first.
  link add_to(decision_builder& builder) && {
    std::size_t count = results_.size();
    for (const question& asked : questions_) {
      count /= answers_;
      for (std::size_t k = 0; k < count; ++k)
        results_[k] = builder.node(asked, std::span(results_).subspan(k * answers_, answers_));
    }
    return builder.node({question::kind::own_state}, std::span(results_).first(states_));
  }

 private:
  std::size_t states_;
  std::vector<question> questions_;
  std::size_t answers_;
  std::size_t width_ = 1;
  budgeted_vector<link> results_;
};

/// States that look alike form a *group*, whose number is their look in the graph. Group 0 looks empty.
class tabulator {
 public:
  explicit tabulator(const bound_rule& rule) : rule_(rule), degree_(highest_degree(*rule.topology())) {
    for (std::size_t state = 1; state < states(); ++state) {
      any_state look = rule.seen_as(static_cast<any_state>(state));
      if (rule.is_counting() && look != 0) look = 1;
      auto group = std::ranges::find(shown_as_, look);
      if (group == shown_as_.end()) group = shown_as_.insert(group, look);
      group_of_[state] = static_cast<any_state>(group - shown_as_.begin());
    }
    if (shown_as_.size() == 1) shown_as_.push_back(0);
  }

  /// Not counting group 0.
  std::size_t groups() const { return shown_as_.size() - 1; }

  tabulation run() const {
    if (rule_.is_counting()) return {of_counting_rule()};
    const std::optional<std::vector<representative>> representatives = representatives_of(*rule_.topology());
    if (graph_ptr graph = by_trying_counts(representatives)) return {graph};
    if (!representatives || !fits(shown_as_.size(), degree_)) return {nullptr, "the rule's table would be too large"};
    if (graph_ptr graph = by_trying_all(*representatives, true)) return {graph};
    if (!rule_.topology()->lattice) return {nullptr, "the rule depends on more than the counts of its neighbours"};
    return by_arrangement(representatives);
  }

  /// On a lattice. The graph asks for each neighbour, and for no count.
  tabulation by_arrangement(const std::optional<std::vector<representative>>& representatives) const {
    if (!representatives || !fits(shown_as_.size(), directions()) || rule_.topology()->lattice->stencil().classes() > 2)
      return {nullptr, "the rule's table would be too large"};
    if (graph_ptr graph = by_trying_all(*representatives, false)) return {graph};
    return {nullptr, "the rule tells a missing neighbour from an empty one"};
  }

 private:
  std::size_t directions() const {
    const lattice& grid = *rule_.topology()->lattice;
    return static_cast<std::size_t>(grid.stencil().size(grid.dimensions()));
  }
  std::size_t states() const { return static_cast<std::size_t>(rule_.states()); }

  surroundings seen_from(const representative& example, std::span<const any_state> shown) const {
    return {.topology = rule_.topology().get(), .cell = &example.cell, .states = shown, .is_example = true};
  }

  double entries(std::size_t radix, std::size_t digits) const {
    return rule_.states() * std::pow(static_cast<double>(radix), static_cast<double>(digits));
  }
  bool fits(std::size_t radix, std::size_t digits) const {
    return entries(radix, digits) <= most_entries &&
           entries(radix, digits) * static_cast<double>(degree_) <= most_neighbours_shown;
  }

  /// Of the count of each group but 0, or else of the group of each neighbour.
  results_table empty_table(bool by_counts) const {
    std::vector<question> questions;
    while (by_counts && questions.size() < groups()) questions.push_back({question::kind::count, questions.size() + 1});
    while (!by_counts && questions.size() < directions())
      questions.push_back({question::kind::neighbour, questions.size()});
    return {states(), std::move(questions), by_counts ? degree_ + 1 : shown_as_.size()};
  }

  /// From a table for each class of cell.
  graph_ptr graph_of(std::span<results_table> tables) const {
    decision_builder builder(rule_.states(), group_of_);
    std::vector<link> classes;
    for (results_table& table : tables) classes.push_back(std::move(table).add_to(builder));
    const link root = builder.node({question::kind::cell_class}, classes);
    return std::make_shared<const decision_graph>(std::move(builder).finish(root));
  }

  /// The counts may run to millions, so those above the last that changes the answer are not kept.
  graph_ptr of_counting_rule() const {
    if (constexpr std::size_t most_counts = 1 << 27; degree_ > most_counts) {
      fail<limit_error>("the rule would have to be tried on each count up to ", degree_,
                        ", which passes the limit of 2^27; use a smaller neighbourhood");
    }
    const std::size_t times = rule_.times_to_ask(entries(degree_ + 1, 1));
    decision_builder builder(rule_.states(), group_of_);
    budgeted_vector<link> by_count("the rule's table");
    std::array<link, max_states> by_state;
    for (std::size_t self = 0; self < states(); ++self) {
      const auto answer = [&](std::size_t count) {
        return rule_.settled_answer(static_cast<any_state>(self), static_cast<int>(count), times);
      };
      const any_state at_most = answer(degree_);
      std::size_t last_change = degree_;
      while (last_change > 0 && answer(last_change - 1) == at_most) --last_change;
      by_count.assign(last_change + 1, at_most);
      for (std::size_t count = 0; count < last_change; ++count) by_count[count] = answer(count);
      by_state[self] = builder.node({question::kind::count, 1}, by_count);
    }
    const link root = builder.node({question::kind::own_state}, std::span(by_state).first(states()));
    return std::make_shared<const decision_graph>(std::move(builder).finish(root));
  }

  /// Null if the rule asks more than counts.
  graph_ptr by_trying_counts(const std::optional<std::vector<representative>>& representatives) const {
    if (!fits(degree_ + 1, groups()) || (representatives && representatives->empty())) return nullptr;
    const bool is_promised = rule_.data().traits && rule_.data().traits->counts_only;
    const representative fullest = representatives ? std::ranges::max(*representatives, {}, &representative::degree)
                                                   : representative{middle_cell(*rule_.topology()->lattice), degree_};
    const bool degrees_vary =
        representatives ? std::ranges::min(*representatives, {}, &representative::degree).degree < fullest.degree
                        : has_open_edge(*rule_.topology()->lattice);
    const std::size_t times = rule_.times_to_ask(entries(degree_ + 1, groups()));

    results_table table = empty_table(true);
    std::vector<std::size_t> counts(groups());
    do {
      if (std::reduce(counts.begin(), counts.end()) > fullest.degree) continue;
      std::vector<any_state> shown;
      for (std::size_t group = 0; group < groups(); ++group)
        shown.insert(shown.end(), counts[group], shown_as_[group + 1]);
      shown.resize(fullest.degree);
      const surroundings around = seen_from(fullest, shown);
      for (std::size_t self = 0; self < states(); ++self) {
        table.note(self, counts, rule_.settled_answer(static_cast<any_state>(self), around, times));
      }
      if (!is_promised && (around.was_inspected || (around.was_measured && degrees_vary))) return nullptr;
      if (!around.was_measured || !degrees_vary) continue;
      if (!representatives || minds_empty_neighbours(*representatives, around)) return nullptr;
    } while (increment(counts, degree_ + 1));
    return graph_of({&table, 1});
  }

  /// A rule that counts its empty neighbours can break its promise where a cell has fewer, as at an edge. `fullest` has
  /// the empty ones last.
  bool minds_empty_neighbours(const std::vector<representative>& representatives, const surroundings& fullest) const {
    for (const representative& example : representatives) {
      if (example.degree == fullest.states.size() || fullest.states[example.degree] != 0) continue;
      const surroundings fewer = seen_from(example, fullest.states.first(example.degree));
      for (std::size_t self = 0; self < states(); ++self) {
        const auto state = static_cast<any_state>(self);
        if (rule_.next(state, fewer) != rule_.next(state, fullest)) return true;
      }
    }
    return false;
  }

  /// Null if two trials that share an entry disagree.
  graph_ptr by_trying_all(const std::vector<representative>& representatives, bool by_counts) const {
    if (by_counts && !fits(degree_ + 1, groups())) return nullptr;
    std::vector<results_table> tables;
    const std::size_t times = rule_.times_to_ask(entries(shown_as_.size(), degree_));
    for (const representative& example : representatives) {
      const std::size_t number = by_counts ? 0 : example.cell_class;
      while (tables.size() <= number) tables.push_back(empty_table(by_counts));
      std::vector<std::size_t> arrangement(example.degree);
      std::vector<any_state> shown(example.degree);
      do {
        std::ranges::transform(arrangement, shown.begin(), [this](std::size_t group) { return shown_as_[group]; });
        const std::vector<std::size_t> answers = answers_for(example, arrangement, by_counts);
        for (std::size_t self = 0; self < states(); ++self) {
          const any_state result = rule_.settled_answer(static_cast<any_state>(self), seen_from(example, shown), times);
          if (!tables[number].note(self, answers, result)) return nullptr;
        }
      } while (increment(arrangement, shown_as_.size()));
    }
    return graph_of(tables);
  }

  std::vector<std::size_t> answers_for(const representative& example, const std::vector<std::size_t>& arrangement,
                                       bool by_counts) const {
    std::vector<std::size_t> answers(by_counts ? groups() : directions());
    for (std::size_t neighbour = 0; neighbour < arrangement.size(); ++neighbour) {
      if (!by_counts) {
        answers[example.directions[neighbour]] = arrangement[neighbour];
      } else if (arrangement[neighbour] != 0) {
        ++answers[arrangement[neighbour] - 1];
      }
    }
    return answers;
  }

  const bound_rule& rule_;
  std::size_t degree_;
  std::vector<any_state> shown_as_{0};  // A state of each group, as the rule is shown it.
  looks group_of_{};
};

tabulation by_exploring(const bound_rule& rule) {
  const auto learner = std::make_shared<tree_learner>(rule);
  if (!learner->complete()) return {nullptr, "the rule asks more than a tree can hold"};
  return {.graph = learner->graph(rule.states()), .explorer = rule.data().is_fixed ? nullptr : learner};
}

/// From the graphs of the rule's parts, which may be far larger than a tree could be. Null if they do not fit together.
graph_ptr by_composing(const bound_rule& rule) {
  graph_ptr graph = rule.data().compose([&rule](const any_rule& part) { return bind(part, rule.topology())->graph(); });
  if (!graph) return nullptr;
  for (const question& asked : graph->questions) {
    if (asked.what == question::kind::chance) rule.at(0).clock->note_period(0);
    if (asked.what == question::kind::phase) rule.at(0).clock->note_period(static_cast<std::int64_t>(asked.subject));
  }
  return graph;
}

tabulation by_calling(const bound_rule& rule) {
  if (rule.data().is_timed || !rule.data().tests.empty()) {
    tabulation explored = by_exploring(rule);
    const graph_ptr composed = !explored.graph && rule.data().compose ? by_composing(rule) : nullptr;
    return composed ? tabulation{composed} : explored;
  }
  // A table that counts many groups is large, and so is its circuit. Such a rule seldom asks about them all at once.
  constexpr std::size_t few_groups = 2;
  const tabulator by_table(rule);
  tabulation found = by_table.groups() <= few_groups ? by_table.run() : tabulation{};
  if (found.graph) return found;
  if (tabulation explored = by_exploring(rule); explored.graph) return explored;
  return found.obstacle.empty() ? by_table.run() : found;
}

/// No engine counts by weight, but what a rule makes of each arrangement has the weights in it already.
tabulation with_weights(const bound_rule& rule) {
  const topology_data& topology = *rule.topology();
  const bool may_try = topology.lattice && !rule.data().is_timed && rule.data().tests.empty();
  const tabulation found = may_try ? tabulator(rule).by_arrangement(representatives_of(topology)) : tabulation{};
  return found.graph ? found
                     : tabulation{nullptr,
                                  "the links have weights, and the rule can neither count them as a few links each nor "
                                  "be tried on every arrangement"};
}

/// For a rule that is made afresh at each turn of a loop.
class last_named_table {
 public:
  tabulation of(const bound_rule& rule) {
    const std::scoped_lock lock(mutex_);
    if (name_ != rule.data().name) {
      found_ = by_calling(rule);
      name_ = rule.data().name;
    }
    return found_;
  }

 private:
  std::mutex mutex_;
  std::string name_;
  tabulation found_;
};

}  // namespace

tabulation tabulate(const bound_rule& rule) {
  if (rule.data().is_positional) return {nullptr, "the rule looks at the cell's position"};
  if (!rule.data().traits) return {nullptr, "the rule does not declare how many states it has"};
  if (rule.topology()->has_weights()) return with_weights(rule);
  if (rule.data().graph) return {rule.data().graph};
  try {
    if (!rule.data().is_defined_by_name) return by_calling(rule);
    return rule.topology()->cache->get<last_named_table>([] { return std::make_shared<last_named_table>(); })->of(rule);
  } catch (const surroundings::unknown_cell&) {
    return {nullptr, "the rule looks in a direction, and the topology is not a lattice"};
  }
}

}  // namespace topolife::detail
