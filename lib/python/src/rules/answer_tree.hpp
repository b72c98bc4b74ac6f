// A call into Python needs the GIL, and takes as long as the loop does for a hundred cells. But a pure function that is
// given the same answers asks the same next question. So its calls are kept as a tree of questions, and a cell whose
// answers lead to a leaf needs no call. The library is asked just what the function would ask, and so learns the rule
// as it does one in C++.
#pragma once

#include "rules/questions.hpp"

#include <map>

namespace topolife::python {

class answer_tree {
 public:
  using number = std::uint32_t;

  /// Where a cell's answers lead: to the branch `way` of the node `from`, which has a leaf or nothing.
  struct end {
    number from;
    answer way;
    number leaf;

    bool is_known() const { return leaf != root; }
  };

  struct leaf_data {
    answer result = 0;
    std::uint64_t uses = 0;
  };

  answer_tree() { clear(); }

  void clear();

  /// This is run for every cell, so it knows the cell's type, and its questions need no virtual call.
  template <std::derived_from<questioned_cell> Cell>
  end follow(Cell& cell) const {
    end reached{root, cell.ask({}), root};
    while (true) {
      reached.leaf = branch(reached.from, reached.way);
      if (reached.leaf == root || nodes_[reached.leaf].is_leaf) return reached;
      reached = {reached.leaf, cell.ask(nodes_[reached.leaf].asked), root};
    }
  }

  leaf_data& at(const end& reached) { return nodes_[reached.leaf].leaf; }

  /// The questions on the way to an end.
  void retrace(const end& reached, transcript& path) const;

  /// Adds a call whose first questions lead to `reached`. A tree that is full stays as it is.
  void add(const end& reached, const transcript& whole, std::size_t on_the_way, answer result);

 private:
  /// No branch leads to it, so it also stands for none.
  static constexpr number root = 0;

  struct node {
    question asked{};
    number parent = root;
    answer way_in = 0;
    bool is_leaf = false;
    leaf_data leaf{};
    /// The part of `branches_` that has those for small answers.
    number first_branch = 0;
    number branches = 0;
  };

  static bool is_small(answer way) { return way >= 0 && way < 256; }

  number branch(number from, answer way) const {
    if (!is_small(way)) return rare_branch(from, way);
    const node& fork = nodes_[from];
    return way < fork.branches ? branches_[fork.first_branch + static_cast<number>(way)] : root;
  }

  number rare_branch(number from, answer way) const;
  number add_node(node added);

  std::vector<node> nodes_;
  std::vector<number> branches_;
  std::map<std::pair<number, answer>, number> rare_branches_;
};

}  // namespace topolife::python
