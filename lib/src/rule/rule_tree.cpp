#include "rule/rule_tree.hpp"

#include "rule/bound_rule.hpp"
#include "rule/representatives.hpp"
#include "topology/geometry.hpp"

#include <algorithm>
#include <bitset>

namespace topolife::detail {
namespace {

using branch_kind = rule_tree::branch::kind;

/// Past this, a circuit is slow to make and slower to run than the rule itself.
constexpr std::size_t most_leaves = 1 << 12;

/// A tree has no way to ask what kind of cell it is at, so where there are several, the rule must not be able to tell.
bool fits_a_tree(const lattice& grid, const surroundings& asked) {
  if (asked.was_iterated) return false;
  if (grid.stencil().classes() > 1) return !asked.was_inspected && !asked.was_measured;
  return !has_open_edge(grid) || (!asked.was_indexed && !asked.was_measured);
}

}  // namespace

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

std::optional<any_state> tree_learner::learn(const any_cell& cell, any_state self, std::span<const any_state> looks) {
  if (tree_.leaves >= most_leaves) return std::nullopt;
  transcript path;
  surroundings around{.topology = rule_.topology().get(), .cell = &cell, .states = looks, .transcript = &path};
  const any_state result = rule_.next(self, around);
  if (rule_.is_counting())
    path.emplace_back(question{question::kind::live}, looks.size() - around.count_in<std::size_t>(0));
  const std::size_t leaves_before = tree_.leaves;
  if (!fits_a_tree(*rule_.topology()->lattice, around) || !add(self, path, result)) return std::nullopt;
  if (tree_.leaves == leaves_before) return result;

  // The first few leaves are asked about most, since a tree may prove to have no others.
  around.transcript = nullptr;
  const std::size_t times = rule_.times_to_ask(8 * static_cast<double>(tree_.leaves + 3));
  return rule_.settled_answer(self, around, times) == result ? std::optional(result) : std::nullopt;
}

/// Nothing if the answers contradict each other.
std::optional<std::vector<any_state>> tree_learner::neighbours_that_give(const transcript& path) const {
  std::vector<std::optional<any_state>> places(highest_degree(*rule_.topology()));
  for (const auto& [asked, answer] : path) {
    if (asked.what == question::kind::neighbour) places[asked.subject] = static_cast<any_state>(answer);
  }
  std::bitset<max_states> can_be_seen;
  for (int state = 0; state < rule_.states(); ++state) can_be_seen.set(rule_.seen_as(static_cast<any_state>(state)));
  const auto is_seen = [&](std::optional<any_state> state) { return !state || can_be_seen[*state]; };

  // Make up each count from the places that are free, and fill those that are left with a state that was not counted.
  std::bitset<max_states> uncounted = can_be_seen;
  for (const auto& [asked, answer] : path) {
    if (asked.what != question::kind::count) continue;
    const auto state = static_cast<any_state>(asked.subject);
    auto missing = static_cast<std::ptrdiff_t>(answer) - std::ranges::count(places, state);
    for (std::optional<any_state>& place : places) {
      if (!place && missing > 0) {
        place = state;
        --missing;
      }
    }
    if (missing != 0) return std::nullopt;
    uncounted.reset(state);
  }
  any_state filler = 0;
  while (uncounted.any() && !uncounted[filler]) ++filler;
  if (!std::ranges::all_of(places, is_seen) ||
      (uncounted.none() && std::ranges::count(places, std::optional<any_state>()) > 0)) {
    return std::nullopt;
  }
  std::vector<any_state> looks(places.size());
  std::ranges::transform(places, looks.begin(),
                         [filler](std::optional<any_state> place) { return place.value_or(filler); });
  return looks;
}

/// Completes the branch that `path` leads to, whose last question is at `parent`.
bool tree_learner::explore(any_state self, transcript& path, std::optional<std::size_t> parent) {
  const std::size_t answer = parent ? path.back().second : self;
  if (branch_at(parent, answer).what == branch_kind::unknown) {
    const std::optional<std::vector<any_state>> looks = neighbours_that_give(path);
    if (!looks) branch_at(parent, answer).what = branch_kind::never;
    if (looks && !learn(middle_cell(*rule_.topology()->lattice), self, *looks)) return false;
  }
  const rule_tree::branch here = branch_at(parent, answer);
  if (here.what != branch_kind::node) return here.what != branch_kind::unknown;
  const question asked = tree_.nodes[here.value].asked;
  const std::size_t answers = asked.what == question::kind::neighbour ? static_cast<std::size_t>(rule_.states())
                                                                      : highest_degree(*rule_.topology()) + 1;
  for (path.emplace_back(asked, 0); path.back().second < answers; ++path.back().second) {
    if (!explore(self, path, here.value)) return false;
  }
  path.pop_back();
  return true;
}

bool tree_learner::complete() {
  // Trials are made at the middle cell, which must have the whole stencil. Wide stencils give too many answers.
  constexpr std::size_t most_neighbours = 512;
  const lattice& grid = *rule_.topology()->lattice;
  const auto whole = static_cast<std::size_t>(grid.stencil().size(grid.dimensions()));
  if (whole > most_neighbours || highest_degree(*rule_.topology()) != whole) return false;
  std::vector<any_cell> around;
  rule_.topology()->neighbours(middle_cell(grid), around);
  if (around.size() != whole) return false;

  transcript path;
  for (int self = 0; self < rule_.states(); ++self) {
    if (!explore(static_cast<any_state>(self), path, std::nullopt)) return false;
  }
  return true;
}

}  // namespace topolife::detail
