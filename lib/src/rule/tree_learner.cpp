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

using branch_kind = rule_tree::branch::kind;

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

std::optional<any_state> rule_tree::next(any_state self,
                                         const std::function<std::size_t(const question&)>& answer) const {
  const auto follow = [](const std::vector<branch>& branches, std::size_t which) {
    return which < branches.size() ? branches[which] : branch{};
  };
  branch here = follow(roots, self);
  while (here.what == branch_kind::node) here = follow(nodes[here.value].next, answer(nodes[here.value].asked));
  return here.what == branch_kind::result ? std::optional(static_cast<any_state>(here.value)) : std::nullopt;
}

std::size_t answers_to(const question& asked, std::size_t states, std::size_t classes, std::size_t highest_degree) {
  switch (asked.what) {
    case question::kind::neighbour: return states;
    case question::kind::cell_class: return classes;
    case question::kind::phase: return asked.subject;
    case question::kind::test:
    case question::kind::chance: return 2;
    default: return highest_degree + 1;
  }
}

tree_learner::tree_learner(const bound_rule& rule)
    : rule_(rule), grid_(rule.topology()->lattice), degrees_vary_(has_cells_of_several_degrees(grid_)) {}

/// A tree names a neighbour by its place in a stencil. By an open edge, that is not its place in the cell's own list.
bool tree_learner::fits_a_tree(const surroundings& asked) const {
  const auto is_too_fine = [](const auto& entry) {
    const question& one = entry.first;
    return one.what == question::kind::generation || (one.what == question::kind::phase && one.subject > most_leaves);
  };
  if (!rule_.only_generation() && std::ranges::any_of(*asked.transcript, is_too_fine)) return false;
  if (!asked.was_inspected) return true;
  if (!grid_ || (has_open_edge(*grid_) && (asked.was_indexed || asked.was_iterated))) return false;
  return !asked.was_iterated || std::pow(rule_.states(), asked.states.size()) <= most_leaves;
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
      if (!rule_.only_generation()) path.emplace_back(one, answer);
    } else if (one.what != question::kind::degree || degrees_vary_) {
      path.emplace_back(one, answer);
    }
  }
  return path;
}

rule_tree::branch& tree_learner::branch_at(std::optional<std::size_t> parent, std::size_t answer) {
  std::vector<rule_tree::branch>& branches = parent ? tree_.nodes[*parent].next : tree_.roots;
  if (answer >= branches.size()) branches.resize(answer + 1);
  return branches[answer];
}

/// False if the call went otherwise than an earlier one with the same answers.
bool tree_learner::add(any_state self, const transcript& path, any_state result) {
  std::optional<std::size_t> parent;
  std::size_t answer = self;
  for (const auto& [asked, given] : path) {
    if (branch_at(parent, answer).what == branch_kind::unknown) {
      branch_at(parent, answer) = {branch_kind::node, tree_.nodes.size()};
      tree_.nodes.push_back({asked});
    }
    const rule_tree::branch here = branch_at(parent, answer);
    if (here.what != branch_kind::node || tree_.nodes[here.value].asked != asked) return false;
    parent = here.value;
    answer = given;
  }
  rule_tree::branch& leaf = branch_at(parent, answer);
  if (leaf.what != branch_kind::unknown) return leaf == rule_tree::branch{branch_kind::result, result};
  leaf = {branch_kind::result, result};
  ++tree_.leaves;
  return true;
}

std::optional<any_state> tree_learner::learn(const any_cell& cell, any_state self, std::span<const any_state> looks,
                                             const occasion& when) {
  if (tree_.leaves >= most_leaves) return std::nullopt;
  transcript heard;
  surroundings around{
      .topology = rule_.topology().get(), .cell = &cell, .states = looks, .transcript = &heard, .when = when};
  const any_state result = rule_.next(self, around);
  if (!fits_a_tree(around)) return std::nullopt;
  is_slow_to_call_ |= !rule_.data().by_row || rule_.data().is_timed || (around.was_inspected && !around.was_indexed);
  const std::size_t leaves_before = tree_.leaves;
  if (!add(self, path_of(around), result)) return std::nullopt;
  if (tree_.leaves == leaves_before) return result;

  // The first few leaves are asked about most, since a tree may prove to have no others.
  around.transcript = nullptr;
  const std::size_t times = rule_.times_to_ask(8 * static_cast<double>(tree_.leaves + 3));
  return rule_.settled_answer(self, around, times) == result ? std::optional(result) : std::nullopt;
}

/// Calls the rule on a cell that gives these answers, or marks the branch as one that never occurs.
bool tree_learner::try_to_reach(any_state self, const transcript& path, std::optional<std::size_t> parent) {
  std::bitset<max_states> can_be_seen;
  for (int state = 0; state < rule_.states(); ++state) can_be_seen.set(rule_.seen_as(static_cast<any_state>(state)));
  const std::optional<std::int64_t> generation =
      rule_.only_generation() ? rule_.only_generation() : generation_that_gives(path);
  occasion when = rule_.at(generation.value_or(0));
  when.script = &path;
  for (const representative& example : examples_) {
    const auto looks = generation ? neighbours_that_give(path, example, can_be_seen) : std::nullopt;
    if (looks) return learn(example.cell, self, *looks, when).has_value();
  }
  branch_at(parent, parent ? path.back().second : self).what = branch_kind::never;
  return true;
}

/// Completes the branch that `path` leads to, whose last question is at `parent`.
bool tree_learner::explore(any_state self, transcript& path, std::optional<std::size_t> parent) {
  const std::size_t answer = parent ? path.back().second : self;
  if (branch_at(parent, answer).what == branch_kind::unknown && !try_to_reach(self, path, parent)) return false;
  const rule_tree::branch here = branch_at(parent, answer);
  if (here.what != branch_kind::node) return here.what != branch_kind::unknown;
  const question asked = tree_.nodes[here.value].asked;
  const std::size_t answers = answers_to(asked, static_cast<std::size_t>(rule_.states()),
                                         grid_ ? grid_->stencil().classes() : 1, examples_.front().degree);
  for (path.emplace_back(asked, 0); path.back().second < answers; ++path.back().second) {
    if (!explore(self, path, here.value)) return false;
  }
  path.pop_back();
  return true;
}

bool tree_learner::complete() {
  // Wide stencils give too many answers, and each kind of cell may be tried for each.
  constexpr std::size_t most_neighbours = 512;
  constexpr std::size_t most_examples = 1024;
  if (highest_degree(*rule_.topology()) > most_neighbours) return false;
  examples_ = representatives_of(*rule_.topology()).value_or(std::vector<representative>{});
  if (examples_.empty() || examples_.size() > most_examples) return false;
  std::ranges::stable_sort(examples_, std::greater{}, &representative::degree);

  transcript path;
  for (int self = 0; self < rule_.states(); ++self) {
    if (!explore(static_cast<any_state>(self), path, std::nullopt)) return false;
  }
  return true;
}

}  // namespace topolife::detail
