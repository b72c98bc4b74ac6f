#pragma once

#include <topolife/detail/decision_graph.hpp>

#include <span>

// The graph of a combinator, from those of its parts. Each gives null where it cannot make one.
namespace topolife::detail {

struct part_graph {
  graph_ptr graph;
  /// The part's seed, exclusive-ored with the whole's.
  std::uint64_t seed;
};

/// The answer to a question says which part is followed. They must have the same states, and see them alike.
graph_ptr graph_of_choice(const question& asked, std::span<const part_graph> parts,
                          std::shared_ptr<const cell_test> test = nullptr);

/// The part has made `draws` draws by the time that it answers.
graph_ptr graph_of_asynchronous(const part_graph& part, std::size_t draws, double probability);
graph_ptr graph_of_noisy(const part_graph& part, std::size_t draws, double probability);

}  // namespace topolife::detail
