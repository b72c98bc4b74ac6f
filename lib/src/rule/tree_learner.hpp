#pragma once

#include <topolife/detail/decision_graph.hpp>

#include "rule/representatives.hpp"

#include <optional>
#include <vector>

namespace topolife::detail {

class bound_rule;

/// Grows a tree from calls to a rule on a lattice or a finite topology. The neighbourhood notes each question that it
/// is asked, and a pure function that gets the same answers must ask the same questions and give the same result. So
/// one call settles every neighbourhood that agrees with it on those questions. A cyclic rule of 14 states asks one
/// count of each cell, so its tree has 126 leaves, where trying every set of counts would take billions of calls.
class tree_learner {
 public:
  explicit tree_learner(const bound_rule& rule);

  /// Calls the rule, unless the tree has grown too large, and gives its result. `shown` are the neighbours' states as
  /// the rule sees them. Nothing if the call cannot go in a tree, as when the rule walks through many neighbours.
  std::optional<any_state> learn(const any_cell& cell, any_state self, std::span<const any_state> shown,
                                 const occasion& when);

  /// Whether the call that gave each leaf turns out the same when it is made again, to this rule.
  bool is_true_of(const bound_rule& rule) const;

  /// Goes on learning from a rule of which it is true.
  void turn_to(const bound_rule& rule) { rule_ = &rule; }

  std::size_t calls_to_check() const { return calls_.size(); }

  /// The highest state in those calls.
  any_state highest_shown() const { return highest_shown_; }

  /// Tries the rule on whatever it has not been tried on, which it allows by declaring its states. False if that fails.
  bool complete();

  /// What is known so far, for worlds of so many states.
  graph_ptr graph(int states) const;
  /// How many questions and results that has, before equal ones are shared.
  std::size_t size() const { return leaves_ + nodes_.size(); }
  any_state highest_result() const { return highest_result_; }

  /// Whether the rule has asked something that is slow to answer in a call, such as what lies in a direction.
  bool is_slow_to_call() const { return is_slow_to_call_; }

 private:
  using transcript = answered_questions;
  using link = decision_graph::link;

  struct node {
    question asked;
    /// For each answer. Those past the end are unknown.
    std::vector<link> branches{};
  };

  struct call {
    any_cell cell;
    any_state self;
    std::vector<any_state> shown;
    std::int64_t generation;
    transcript heard;
    any_state result;
  };

  static std::size_t number_of(link to) { return to - decision_graph::first_node; }
  std::size_t answers_to(const question& asked, int states) const;

  bool add(any_state self, const transcript& path, any_state result);
  bool explore(any_state self, transcript& path, std::size_t parent);
  bool fits_a_tree(const surroundings& asked) const;
  transcript path_of(const surroundings& asked) const;
  bool try_to_reach(any_state self, const transcript& path, std::size_t parent);
  link& branch_at(std::size_t parent, std::size_t answer);

  const bound_rule* rule_;
  std::optional<lattice> grid_;
  bool degrees_vary_;
  bool is_slow_to_call_ = false;
  std::vector<representative> examples_;  // While it is being completed. The highest degree comes first.
  std::size_t highest_degree_;
  std::vector<node> nodes_{{{question::kind::own_state}}};  // Each comes after its parent.
  std::size_t leaves_ = 0;
  any_state highest_result_ = 0;
  std::vector<call> calls_;  // One for each leaf, unless the rule cannot change.
  any_state highest_shown_ = 0;
  reservation memory_;
};

}  // namespace topolife::detail
