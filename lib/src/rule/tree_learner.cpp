#include "rule/tree_learner.hpp"

#include "rule/bound_rule.hpp"
#include "rule/representatives.hpp"
#include "rule/witness.hpp"
#include "topology/geometry.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>

namespace topolife::detail {
namespace {

/// Past this, a circuit is slow to make and slower to run than the rule itself.
constexpr std::size_t most_leaves = 1 << 12;

bool has_cells_of_several_degrees(const std::optional<lattice>& grid) {
  if (!grid || has_open_edge(*grid)) return true;
  for (std::size_t number = 0; grid->stencil().classes() > 1 && number < grid->stencil().classes(); ++number) {
    if (std::ssize(grid->stencil().offsets_of_class(grid->dimensions(), number)) !=
        grid->stencil().size(grid->dimensions()))
      return true;
  }
  return false;
}

}  // namespace

std::size_t tree_learner::answers_to(const question& asked, int states) const {
  switch (asked.what) {
    case question::kind::own_state:
    case question::kind::neighbour: return static_cast<std::size_t>(states);
    case question::kind::cell_class: return grid_->stencil().classes();
    case question::kind::phase: return asked.subject;
    case question::kind::test:
    case question::kind::chance: return 2;
    default: return highest_degree_ + 1;
  }
}

tree_learner::tree_learner(const bound_rule& rule)
    : rule_(&rule),
      grid_(rule.topology()->lattice),
      degrees_vary_(has_cells_of_several_degrees(grid_)),
      highest_degree_(highest_degree(*rule.topology())) {}

/// A tree names a neighbour by its place in a stencil. By an open edge, that is not its place in the cell's own list.
bool tree_learner::fits_a_tree(const surroundings& asked) const {
  const auto is_too_fine = [](const auto& entry) {
    const question& one = entry.first;
    return one.what == question::kind::generation || (one.what == question::kind::phase && one.subject > most_leaves);
  };
  if (!rule_->only_generation() && std::ranges::any_of(*asked.transcript, is_too_fine)) return false;
  if (!asked.was_inspected) return true;
  if (!grid_ || (has_open_edge(*grid_) && (asked.was_indexed || asked.was_iterated))) return false;
  return !asked.was_iterated || std::pow(rule_->states(), asked.states.size()) <= most_leaves;
}

/// The transcript as a tree holds it. The degree and the time are dropped where they have only one answer, and the
/// first question about a place comes after one that says which stencil the place is in.
tree_learner::transcript tree_learner::path_of(const surroundings& asked) const {
  transcript path;
  const auto add_place = [&](std::size_t place, std::size_t state) {
    if (grid_->stencil().classes() > 1) {
      surroundings::add_to_transcript(path, {question::kind::cell_class},
                                      grid_->stencil().class_of(asked.cell->coordinates()));
    }
    surroundings::add_to_transcript(path, {question::kind::neighbour, place}, state);
  };
  for (const auto& [one, answer] : *asked.transcript) {
    if (one.what == question::kind::neighbour) {
      add_place(one.subject, answer);
    } else if (one.what == question::kind::every_neighbour) {
      for (std::size_t place = 0; place < asked.states.size(); ++place) add_place(place, asked.states[place]);
    } else if (one.what == question::kind::phase || one.what == question::kind::generation) {
      if (!rule_->only_generation()) path.emplace_back(one, answer);
    } else if (one.what != question::kind::degree || degrees_vary_) {
      path.emplace_back(one, answer);
    }
  }
  return path;
}

tree_learner::link& tree_learner::branch_at(std::size_t parent, std::size_t answer) {
  std::vector<link>& branches = nodes_[parent].branches;
  if (answer >= branches.size()) branches.resize(answer + 1, decision_graph::unknown);
  return branches[answer];
}

/// False if the call went otherwise than an earlier one with the same answers.
bool tree_learner::add(any_state self, const transcript& path, any_state result) {
  std::size_t parent = 0;
  std::size_t answer = self;
  for (const auto& [asked, given] : path) {
    if (branch_at(parent, answer) == decision_graph::unknown) {
      branch_at(parent, answer) = decision_graph::first_node + static_cast<link>(nodes_.size());
      nodes_.push_back({asked});
    }
    const link here = branch_at(parent, answer);
    if (!decision_graph::is_node(here) || nodes_[number_of(here)].asked != asked) return false;
    parent = number_of(here);
    answer = given;
  }
  link& leaf = branch_at(parent, answer);
  if (leaf != decision_graph::unknown) return leaf == result;
  leaf = result;
  ++leaves_;
  highest_result_ = std::max(highest_result_, result);
  return true;
}

graph_ptr tree_learner::graph(int states) const {
  decision_builder builder(states, rule_->looks_of_states());
  std::vector<link> shared(nodes_.size());
  for (std::size_t number = nodes_.size(); number-- > 0;) {
    auto [asked, branches] = nodes_[number];
    // The last branch stands for all the answers after it.
    branches.resize(std::min(answers_to(asked, states), branches.size() + 1), decision_graph::unknown);
    for (link& to : branches) to = decision_graph::is_node(to) ? shared[number_of(to)] : to;
    shared[number] = builder.node(asked, branches);
  }
  decision_graph made = std::move(builder).finish(shared.front());
  made.tests = rule_->data().tests;
  return std::make_shared<const decision_graph>(std::move(made));
}

std::optional<any_state> tree_learner::learn(const any_cell& cell, any_state self, std::span<const any_state> shown,
                                             const occasion& when) {
  if (leaves_ >= most_leaves) return std::nullopt;
  transcript heard;
  surroundings around{
      .topology = rule_->topology().get(), .cell = &cell, .states = shown, .transcript = &heard, .when = when};
  const any_state result = rule_->next(self, around);
  if (!fits_a_tree(around)) return std::nullopt;
  is_slow_to_call_ |= rule_->data().is_timed || (around.was_inspected && !around.was_indexed);
  const std::size_t leaves_before = leaves_;
  if (!add(self, path_of(around), result)) return std::nullopt;
  if (leaves_ == leaves_before) return result;
  if (!rule_->data().is_fixed || rule_->is_learnt_by_running()) {
    memory_.grow_to(static_cast<double>(leaves_ * highest_degree_), "learning the rule");
    calls_.push_back({cell, self, {shown.begin(), shown.end()}, when.generation, heard, result});
    highest_shown_ = std::max({highest_shown_, self, highest_of(shown)});
  }

  // The first few leaves are asked about most, since a tree may prove to have no others.
  around.transcript = nullptr;
  const std::size_t times = rule_->times_to_ask(8 * static_cast<double>(leaves_ + 3));
  return rule_->settled_answer(self, around, times) == result ? std::optional(result) : std::nullopt;
}

bool tree_learner::is_true_of(const bound_rule& rule) const {
  transcript heard;
  const auto turns_out_the_same = [&](const call& earlier) {
    heard.clear();
    surroundings around{.topology = rule.topology().get(),
                        .cell = &earlier.cell,
                        .states = earlier.shown,
                        .transcript = &heard,
                        .when = rule.at(earlier.generation)};
    around.when.script = &earlier.heard;
    return rule.next(earlier.self, around) == earlier.result && heard == earlier.heard;
  };
  try {
    return std::ranges::all_of(calls_, turns_out_the_same);
  } catch (const std::exception&) {
    return false;  // What it objects to may no longer occur.
  }
}

/// Calls the rule on a cell that gives these answers, or marks the branch as one that never occurs.
bool tree_learner::try_to_reach(any_state self, const transcript& path, std::size_t parent) {
  std::bitset<max_states> can_be_seen;
  for (int state = 0; state < rule_->states(); ++state) can_be_seen.set(rule_->seen_as(static_cast<any_state>(state)));
  const std::optional<std::int64_t> generation =
      rule_->only_generation() ? rule_->only_generation() : generation_that_gives(path);
  occasion when = rule_->at(generation.value_or(0));
  when.script = &path;
  for (const representative& example : examples_) {
    const auto shown = generation ? neighbours_that_give(path, example, can_be_seen) : std::nullopt;
    if (shown) return learn(example.cell, self, *shown, when).has_value();
  }
  branch_at(parent, path.empty() ? self : path.back().second) = decision_graph::never;
  return true;
}

/// Completes the branch that `path` leads to, whose last question is at `parent`.
bool tree_learner::explore(any_state self, transcript& path, std::size_t parent) {
  const std::size_t answer = path.empty() ? self : path.back().second;
  if (branch_at(parent, answer) == decision_graph::unknown && !try_to_reach(self, path, parent)) return false;
  const link here = branch_at(parent, answer);
  if (!decision_graph::is_node(here)) return here != decision_graph::unknown;

  const question asked = nodes_[number_of(here)].asked;
  for (path.emplace_back(asked, 0); path.back().second < answers_to(asked, rule_->states()); ++path.back().second) {
    const std::size_t leaves_before = leaves_;
    if (!explore(self, path, number_of(here))) return false;
    // The later phases of a long period are nearly always like the second, so it shows whether they will all fit.
    const bool is_second_phase = asked.what == question::kind::phase && path.back().second == 1;
    if (is_second_phase && (leaves_ - leaves_before) * (asked.subject - 2) > most_leaves) return false;
  }
  path.pop_back();
  return true;
}

bool tree_learner::complete() {
  // Wide stencils give too many answers, and each kind of cell may be tried for each.
  constexpr std::size_t most_neighbours = 512;
  constexpr std::size_t most_examples = 1024;
  if (highest_degree_ > most_neighbours) return false;
  examples_ = representatives_of(*rule_->topology()).value_or(std::vector<representative>{});
  if (examples_.empty() || examples_.size() > most_examples) return false;
  std::ranges::stable_sort(examples_, std::greater{}, &representative::degree);

  transcript path;
  for (int self = 0; self < rule_->states(); ++self) {
    if (!explore(static_cast<any_state>(self), path, 0)) return false;
  }
  return true;
}

}  // namespace topolife::detail
