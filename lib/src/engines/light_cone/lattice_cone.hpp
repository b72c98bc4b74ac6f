#pragma once

#include "engines/light_cone/light_cone.hpp"

#include <mutex>
#include <vector>

namespace topolife::detail {

/// The light cone on an unbounded lattice, where it is a box: the predicate is sampled over it, and the dense engine
/// does the rest. Each box is made somewhat larger than was asked for, and the last few are kept for nearby questions.
class lattice_cone {
 public:
  /// Nothing if the lattice or a rule does not allow it.
  std::optional<std::vector<any_state>> states(const topology_data& topology, const predicate& start,
                                               std::span<const episode> episodes, std::span<const any_cell> cells);

 private:
  struct answer {
    any_region box;
    reservation memory;
    std::vector<any_state> states;
  };
  using answer_ptr = std::shared_ptr<const answer>;

  answer_ptr known_answer(const any_region& wanted);
  static answer_ptr compute(const lattice& grid, const predicate& start, std::span<const episode> episodes,
                            const any_region& wanted);

  std::mutex mutex_;
  std::vector<answer_ptr> answers_;
};

}  // namespace topolife::detail
