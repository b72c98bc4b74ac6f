#pragma once

#include <topolife/neighbourhood.hpp>

#include "rule/representatives.hpp"

#include <array>
#include <functional>
#include <optional>
#include <vector>

namespace topolife::detail {

/// A rule as a decision tree: for each state of the cell, the first question that the rule asks, and for each answer to
/// that, the next question or the result. A table needs an entry for everything that a cell might see, and a tree only
/// for what the rule looks at. A cyclic rule of 14 states asks one count of each cell, so its tree has 126 leaves,
/// where its table would have billions of entries.
struct rule_tree {
  struct branch {
    enum class kind : std::uint8_t {
      unknown,  // The rule has not been tried here.
      never,    // The answers that lead here contradict each other.
      result,   // `value` is the next state.
      node      // `value` is the number of the next question's node.
    };

    kind what = kind::unknown;
    std::size_t value = 0;

    friend bool operator==(const branch&, const branch&) = default;
  };

  struct node {
    question asked;
    /// For each answer. Those past the end are unknown.
    std::vector<branch> next{};

    friend bool operator==(const node&, const node&) = default;
  };

  /// For each state of the cell. Those past the end are unknown.
  std::vector<branch> roots;
  std::vector<node> nodes;
  std::size_t leaves = 0;

  /// Follows the answers from a root to a leaf. Nothing if that leads to a branch which is not known.
  std::optional<any_state> next(any_state self, const std::function<std::size_t(const question&)>& answer) const;

  friend bool operator==(const rule_tree&, const rule_tree&) = default;
};

/// How many answers a question can have.
std::size_t answers_to(const question& asked, std::size_t states, std::size_t classes, std::size_t highest_degree);

class bound_rule;

/// Grows a tree from calls to a rule on a lattice or a finite topology. The neighbourhood notes each question that it
/// is asked, and a pure function that gets the same answers must ask the same questions and give the same result. So
/// one call settles every neighbourhood that agrees with it on those questions.
class tree_learner {
 public:
  explicit tree_learner(const bound_rule& rule);

  /// Calls the rule, unless the tree has grown too large, and gives its result. `looks` are the neighbours' states as
  /// the rule sees them. Nothing if the call cannot go in a tree, as when the rule walks through many neighbours.
  std::optional<any_state> learn(const any_cell& cell, any_state self, std::span<const any_state> looks,
                                 const occasion& when);

  /// Tries the rule on whatever it has not been tried on, which it allows by declaring its states. False if that fails.
  bool complete();

  const rule_tree& tree() const { return tree_; }

  /// Whether the rule has asked something that is slow to answer in a call, such as what lies in a direction.
  bool is_slow_to_call() const { return is_slow_to_call_; }

 private:
  using transcript = answered_questions;

  bool add(any_state self, const transcript& path, any_state result);
  bool explore(any_state self, transcript& path, std::optional<std::size_t> parent);
  bool fits_a_tree(const surroundings& asked) const;
  transcript path_of(const surroundings& asked) const;
  bool try_to_reach(any_state self, const transcript& path, std::optional<std::size_t> parent);
  rule_tree::branch& branch_at(std::optional<std::size_t> parent, std::size_t answer);

  const bound_rule& rule_;
  const std::optional<lattice>& grid_;
  bool degrees_vary_;
  bool is_slow_to_call_ = false;
  std::vector<representative> examples_;  // While it is being completed. The highest degree comes first.
  rule_tree tree_;
};

}  // namespace topolife::detail
