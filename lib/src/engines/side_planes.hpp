#pragma once

#include <topolife/detail/topology_data.hpp>

#include "circuit/netlist.hpp"
#include "engines/cell_draws.hpp"

#include <map>

namespace topolife::detail {

class packed_store;

/// The generation that a step reads, and the seed of the whole rule.
struct step_time {
  std::int64_t generation;
  std::uint64_t seed;
};

/// The cells of a finite topology that pass a test.
std::shared_ptr<const packed_store> answers_to(const cell_test& test, const topology_ptr& topology);

/// A circuit's side inputs, in the layout of a finite topology. Counts of neighbours are left null, for the stepper to
/// supply. The topology must outlive this.
class side_planes {
 public:
  side_planes(const topology_ptr& topology, std::span<const side_input> wanted);

  /// Whether they are the same in every generation, and if so, what they are.
  bool is_fixed() const { return !draws_ && uniform_.empty(); }
  plane_list fixed() const { return starts_; }

  struct of_generation {
    std::vector<const word*> starts;
    planes drawn{};
  };
  of_generation at(step_time when, unsigned threads) const;

 private:
  const topology_data& topology_;
  std::vector<side_input> wanted_;
  planes fixed_;
  std::vector<const word*> starts_;
  planes uniform_;  // All clear and all set, if any input is a digit of the phase.
  std::optional<cell_draws> draws_;
  /// For each seed and number of a draw, the inputs that compare it with a threshold.
  std::map<std::pair<std::uint64_t, std::size_t>, std::vector<std::size_t>> inputs_of_draw_;
};

}  // namespace topolife::detail
