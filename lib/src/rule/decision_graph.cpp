#include <topolife/detail/decision_graph.hpp>

#include <functional>
#include <numeric>
#include <string_view>
#include <utility>

namespace topolife::detail {

bool decision_graph::asks_in_step() const {
  const auto asks_state = [](const question& asked) {
    return asked.what == question::kind::own_state || asked.what == question::kind::neighbour;
  };
  if (!std::ranges::all_of(questions, asks_state)) return false;
  for (std::size_t state = 0; std::cmp_less(state, states); ++state) {
    if (look_of[state] != state) return false;
  }

  const auto leads_to = [this](std::size_t number, link to) {
    return number == questions.size() ? to < unknown : is_node(to) && question_number(to) == number;
  };
  for (link node = first_node + 2; node - first_node < entries.size(); node += static_cast<link>(states) + 2) {
    if (std::ssize(branches_of(node)) != states) return false;
    if (!std::ranges::all_of(branches_of(node), std::bind_front(leads_to, question_number(node) + 1))) return false;
  }
  return leads_to(0, root);
}

decision_builder::decision_builder(int states, const looks& look_of) : made_{states} {
  std::copy_n(look_of.begin(), states, made_.look_of.begin());
}

decision_builder::decision_builder(int states, const std::vector<question>& levels)
    : made_{.states = states, .questions = levels, .most_branches = std::vector<std::size_t>(levels.size())},
      is_levelled_(true) {
  std::iota(made_.look_of.begin(), made_.look_of.begin() + states, any_state{0});
}

decision_builder::link decision_builder::node(const question& asked, std::span<const link> branches) {
  if (!is_levelled_ && asked.what != question::kind::own_state) {
    const auto occurs = [](link to) { return to != decision_graph::never; };
    const auto first = std::ranges::find_if(branches, occurs);
    if (first == branches.end()) return decision_graph::never;
    if (std::all_of(first, branches.end(), [&](link to) { return to == *first || !occurs(to); })) return *first;
    while (branches.back() == branches[branches.size() - 2]) branches = branches.first(branches.size() - 1);
  }

  const auto number = static_cast<link>(std::ranges::find(made_.questions, asked) - made_.questions.begin());
  const auto is_wanted = [&](std::size_t known) {
    return made_.question_number(nodes_[known]) == number &&
           std::ranges::equal(made_.branches_of(nodes_[known]), branches);
  };
  const auto append = [&] {
    if (number == made_.questions.size()) {
      made_.questions.push_back(asked);
      made_.most_branches.push_back(0);
    }
    made_.most_branches[number] = std::max(made_.most_branches[number], branches.size());
    memory_.grow_to(2.0 * sizeof(link) * static_cast<double>(made_.entries.size() + branches.size()), purpose);
    made_.entries.insert(made_.entries.end(), {number, static_cast<link>(branches.size())});
    nodes_.push_back(decision_graph::first_node + static_cast<link>(made_.entries.size()));
    made_.entries.insert(made_.entries.end(), branches.begin(), branches.end());
  };
  const std::string_view bytes(reinterpret_cast<const char*>(branches.data()), branches.size_bytes());
  return nodes_[index_.find_or_add(hash_index::shorten(std::hash<std::string_view>{}(bytes) + number), is_wanted,
                                   append)];
}

decision_graph decision_builder::finish(link root) && {
  made_.root = root;
  return std::move(made_);
}

}  // namespace topolife::detail
