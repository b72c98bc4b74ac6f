#include "composed_graphs.hpp"

#include "base/random/draws.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <unordered_map>
#include <vector>

namespace topolife::detail {
namespace {

class graph_composer {
 public:
  using link = decision_graph::link;

  explicit graph_composer(const decision_graph& like)
      : builder_(like.states, like.look_of), by_state_(static_cast<std::size_t>(like.states)) {
    std::iota(by_state_.begin(), by_state_.end(), link{0});
  }

  /// A copy of a part, in which each state leads on to its entry in `leaves`, if that is given.
  link copy(const part_graph& part, std::span<const link> leaves = {}) {
    const decision_graph& graph = *part.graph;
    tests_.insert(tests_.end(), graph.tests.begin(), graph.tests.end());
    std::unordered_map<link, link> copies;
    const std::function<link(link)> copy_from = [&](link from) {
      if (!decision_graph::is_node(from)) return from < leaves.size() ? leaves[from] : from;
      if (const auto known = copies.find(from); known != copies.end()) return known->second;
      std::vector<link> branches;
      for (const link to : graph.branches_of(from)) branches.push_back(copy_from(to));
      question asked = graph.asked_at(from);
      if (asked.what == question::kind::chance) asked.seed ^= part.seed;
      return copies[from] = builder_.node(asked, branches);
    };
    return copy_from(graph.root);
  }

  link node(const question& asked, std::span<const link> branches) { return builder_.node(asked, branches); }

  link own_state() { return node({question::kind::own_state}, by_state_); }

  link chance(std::size_t draw, double probability, link passed, link failed) {
    if (probability == 0 || probability == 1) return probability == 1 ? passed : failed;
    return node({question::kind::chance, draw, threshold_for(probability)}, std::array{failed, passed});
  }

  /// As `moment::pick` goes, among those from `first` to just before `end`.
  link pick(std::size_t draw, std::span<const link> outcomes, std::size_t first, std::size_t end) {
    if (end - first == 1) return outcomes[first];
    const std::size_t middle = first + ((end - first) / 2);
    const link lower = pick(draw, outcomes, first, middle);
    const link upper = pick(draw, outcomes, middle, end);
    return chance(draw, static_cast<double>(middle) / static_cast<double>(outcomes.size()), lower, upper);
  }

  graph_ptr finish(link root, std::shared_ptr<const cell_test> test = nullptr) && {
    decision_graph made = std::move(builder_).finish(root);
    made.tests = std::move(tests_);
    if (test) made.tests.push_back(std::move(test));
    return std::make_shared<const decision_graph>(std::move(made));
  }

 private:
  decision_builder builder_;
  std::vector<link> by_state_;
  std::vector<std::shared_ptr<const cell_test>> tests_;
};

}  // namespace

graph_ptr graph_of_choice(const question& asked, std::span<const part_graph> parts,
                          std::shared_ptr<const cell_test> test) {
  const decision_graph& first = *parts.front().graph;
  const auto is_like_first = [&first](const part_graph& part) {
    return part.graph->states == first.states && part.graph->look_of == first.look_of;
  };
  if (!std::ranges::all_of(parts, is_like_first)) return nullptr;

  graph_composer whole(first);
  std::vector<decision_graph::link> roots;
  for (const part_graph& part : parts) roots.push_back(whole.copy(part));
  const decision_graph::link root = whole.node(asked, roots);
  return std::move(whole).finish(root, std::move(test));
}

graph_ptr graph_of_asynchronous(const part_graph& part, std::size_t draws, double probability) {
  graph_composer whole(*part.graph);
  const decision_graph::link stepped = whole.copy(part);
  const decision_graph::link root = whole.chance(draws, probability, stepped, whole.own_state());
  return std::move(whole).finish(root);
}

graph_ptr graph_of_noisy(const part_graph& part, std::size_t draws, double probability) {
  // Each other state takes a threshold, and a circuit of very many is slower than the loop.
  constexpr int most_states = 32;
  if (part.graph->states > most_states) return nullptr;
  const auto states = static_cast<decision_graph::link>(part.graph->states);

  graph_composer whole(*part.graph);
  std::vector<decision_graph::link> leaves;
  for (decision_graph::link proposed = 0; proposed < states; ++proposed) {
    std::vector<decision_graph::link> others;
    for (decision_graph::link later = 1; later < states; ++later) others.push_back((proposed + later) % states);
    leaves.push_back(whole.chance(draws, probability, whole.pick(draws + 1, others, 0, others.size()), proposed));
  }
  const decision_graph::link root = whole.copy(part, leaves);
  return std::move(whole).finish(root);
}

}  // namespace topolife::detail
