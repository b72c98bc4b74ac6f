#include "rules/answer_tree.hpp"

#include <algorithm>

namespace topolife::python {
namespace {

constexpr std::size_t most_nodes = 1 << 17;
constexpr std::size_t most_branches = 1 << 21;

}  // namespace

void answer_tree::clear() {
  nodes_.assign(1, {});
  branches_.clear();
  rare_branches_.clear();
}

answer_tree::number answer_tree::rare_branch(number from, answer way) const {
  const auto found = rare_branches_.find({from, way});
  return found != rare_branches_.end() ? found->second : root;
}

void answer_tree::retrace(const end& reached, transcript& path) const {
  path.clear();
  path.emplace_back(nodes_[reached.from].asked, reached.way);
  for (number below = reached.from; below != root; below = nodes_[below].parent)
    path.emplace_back(nodes_[nodes_[below].parent].asked, nodes_[below].way_in);
  std::ranges::reverse(path);
}

void answer_tree::add(const end& reached, const transcript& whole, std::size_t on_the_way, answer result) {
  if (nodes_.size() >= most_nodes || branches_.size() >= most_branches) return;
  number from = reached.from;
  answer way = reached.way;
  for (const auto& [asked, given] : std::span(whole).subspan(on_the_way)) {
    from = add_node({.asked = asked, .parent = from, .way_in = way});
    way = given;
  }
  add_node({.parent = from, .way_in = way, .is_leaf = true, .leaf = {result}});
}

answer_tree::number answer_tree::add_node(node added) {
  const auto own = static_cast<number>(nodes_.size());
  if (is_small(added.way_in)) {
    node& fork = nodes_[added.parent];
    const auto way = static_cast<number>(added.way_in);
    if (way >= fork.branches) {
      const auto first = static_cast<number>(branches_.size());
      branches_.resize(first + std::bit_ceil(way + 1), root);
      std::copy_n(branches_.begin() + fork.first_branch, fork.branches, branches_.begin() + first);
      fork.first_branch = first;
      fork.branches = std::bit_ceil(way + 1);
    }
    branches_[fork.first_branch + way] = own;
  } else {
    rare_branches_[{added.parent, added.way_in}] = own;
  }
  nodes_.push_back(std::move(added));
  return own;
}

}  // namespace topolife::python
