#pragma once

#include <topolife/detail/cell_hash.hpp>
#include <topolife/detail/decision_graph.hpp>
#include <topolife/memory.hpp>

#include <concepts>
#include <unordered_map>
#include <vector>

namespace topolife::detail {

/// Reads a cell and its neighbours one at a time, and keeps only a *summary* of what it has seen. It may also offer
/// `first_alike(summary)`: for each state, the lowest that would lead to the same summary.
template <class T>
concept cell_reader = requires(const T& reader, const typename T::summary& so_far, std::size_t place, any_state state) {
  { reader.start() } -> std::same_as<typename T::summary>;
  { reader.after(so_far, place, state) } -> std::same_as<typename T::summary>;
  { reader.result(so_far) } -> std::same_as<any_state>;
};

/// The questions of a graph that reads so many cells in turn, before it is known where those are.
inline std::vector<question> unplaced_questions(std::size_t cells) {
  std::vector<question> questions;
  while (questions.size() < cells) questions.push_back({question::kind::neighbour, questions.size()});
  return questions;
}

/// Makes a levelled graph, with a node for each summary that a reader can have.
template <cell_reader Reader>
class reader_explorer {
 public:
  reader_explorer(const Reader& reader, int states, std::size_t cells)
      : reader_(reader),
        states_(static_cast<std::size_t>(states)),
        builder_(states, unplaced_questions(cells)),
        levels_(cells) {}

  /// Null if it would be too large.
  graph_ptr graph() && {
    const link root = node_for(reader_.start(), 0);
    return is_too_large() ? nullptr : std::make_shared<const decision_graph>(std::move(builder_).finish(root));
  }

 private:
  using summary = Reader::summary;
  using link = decision_graph::link;

  struct hasher {
    std::size_t operator()(const summary& key) const { return cell_hash(key); }
  };

  bool is_too_large() const {
    constexpr std::size_t most_work = std::size_t{1} << 25;
    return work_ > most_work;
  }

  link node_for(const summary& so_far, std::size_t place) {
    if (place == levels_.size()) return reader_.result(so_far);
    if (const auto known = levels_[place].find(so_far); known != levels_[place].end()) return known->second;

    std::vector<link> branches(states_);
    std::size_t length = 1;
    if constexpr (std::ranges::sized_range<summary>) length += so_far.size();
    work_ += branches.size() * (1 + (length / 16));
    bytes_ += static_cast<double>(96 + (4 * length));
    memory_.grow_to(bytes_, "the rule's table");
    std::vector<std::size_t> first_alike;
    if constexpr (requires { reader_.first_alike(so_far); }) first_alike = reader_.first_alike(so_far);
    for (std::size_t state = 0; state < branches.size() && !is_too_large(); ++state) {
      const bool is_new = first_alike.empty() || first_alike[state] == state;
      branches[state] = is_new ? node_for(reader_.after(so_far, place, static_cast<any_state>(state)), place + 1)
                               : branches[first_alike[state]];
    }
    return levels_[place][so_far] = builder_.node({question::kind::neighbour, place}, branches);
  }

  const Reader& reader_;
  std::size_t states_;
  decision_builder builder_;
  std::vector<std::unordered_map<summary, link, hasher>> levels_;
  std::size_t work_ = 0;
  double bytes_ = 0;
  reservation memory_;
};

}  // namespace topolife::detail
