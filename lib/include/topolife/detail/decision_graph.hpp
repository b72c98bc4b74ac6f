#pragma once

#include <topolife/detail/hash_index.hpp>
#include <topolife/detail/surroundings.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace topolife::detail {

/// How each state looks to its neighbours. A look of 0 is empty.
using looks = std::array<any_state, max_states>;

/// A rule as data. Each node asks a question and has a branch for each answer, and each leaf is the next state. Equal
/// nodes are one node. This is Life:
///
///                  own state
///               0 /         \ 1
///     count of look 1     count of look 1
///       0 0 0 1 0           0 0 1 1 0
///
/// An answer past a node's last branch takes that branch, so a count need go no higher than makes a difference. Counts
/// and neighbours are of *looks*. On any path, the cell's own state is asked before any count.
struct decision_graph {
  /// A state, one of the next two, or a node.
  using link = std::uint32_t;
  /// The rule has not been tried here. Engines give the last state, which is spare.
  static constexpr link unknown = max_states;
  /// The answers that lead here contradict each other, so a circuit may give what it likes.
  static constexpr link never = unknown + 1;
  static constexpr link first_node = never + 1;

  int states = 2;
  looks look_of{};
  /// Each that is asked, once; and the most branches that a node of it has.
  std::vector<question> questions{};
  std::vector<std::size_t> most_branches{};
  /// Those that the questions point to.
  std::vector<std::shared_ptr<const cell_test>> tests{};
  /// For each node: the number of its question, how many branches it has, and then those.
  std::vector<link> entries{};
  link root = 0;

  static bool is_node(link to) { return to >= first_node; }
  std::size_t question_number(link node) const { return entries[node - first_node - 2]; }
  const question& asked_at(link node) const { return questions[question_number(node)]; }
  std::span<const link> branches_of(link node) const {
    return {&entries[node - first_node], entries[node - first_node - 1]};
  }
  /// For an answer that has a branch of its own.
  link branch(link node, std::size_t answer) const { return entries[std::size_t{node} - first_node + answer]; }

  /// Follows the answers to a state.
  template <std::invocable<const question&> Answer>
  any_state next(const Answer& answer) const {
    link here = root;
    while (is_node(here))
      here = branch(here, std::min<std::size_t>(answer(asked_at(here)), branches_of(here).size() - 1));
    return state_at(here);
  }

  any_state state_at(link leaf) const {
    return static_cast<any_state>(leaf < unknown ? leaf : static_cast<link>(states - 1));
  }

  bool asks(question::kind what) const { return std::ranges::count(questions, what, &question::what) > 0; }
  /// Whether it can tell a missing neighbour from an empty one.
  bool asks_presence() const {
    return asks(question::kind::degree) || std::ranges::count(questions, question{question::kind::count, 0}) > 0;
  }
  /// Whether many cells can be looked up in step: every path asks all the questions in the order of their numbers, and
  /// ends at a state; the answers are plain states; and each node has a branch for every one. Goes through every node.
  bool asks_in_step() const;
  /// Whether a neighbour in this state adds to a count.
  bool counts(const question& asked, std::size_t state) const {
    return asked.what == question::kind::live ? look_of[state] != 0 : look_of[state] == asked.subject;
  }

  friend bool operator==(const decision_graph&, const decision_graph&) = default;
};

using graph_ptr = std::shared_ptr<const decision_graph>;

/// Makes a graph from the leaves up.
class decision_builder {
 public:
  using link = decision_graph::link;

  decision_builder(int states, const looks& look_of);
  /// For a *levelled* graph, in which every path asks all of `levels` in order, and each state looks like itself.
  decision_builder(int states, const std::vector<question>& levels);

  /// Unless the graph is levelled, a question that makes no difference is left out.
  link node(const question& asked, std::span<const link> branches);

  decision_graph finish(link root) &&;

 private:
  static constexpr const char* purpose = "the rule's table";

  decision_graph made_;
  bool is_levelled_ = false;
  hash_index index_{purpose};
  std::vector<link> nodes_;
  reservation memory_;
};

}  // namespace topolife::detail
