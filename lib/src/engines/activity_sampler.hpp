#pragma once

#include "engines/runner.hpp"

#include <array>

namespace topolife::detail {

/// Tells how much of a bounded lattice is changing, for an engine that steps it all. It looks at a few patches now and
/// then, and compares each with what it had an even number of generations before, so that blinkers count as still.
class activity_sampler {
 public:
  /// Fills a buffer with the states of consecutive slots, given the first.
  using slot_reader = std::function<void(std::size_t, std::span<any_state>)>;

  /// Nothing off a lattice, or until the steps since the last look have cost far more than a look does.
  std::optional<activity> look(const topology_data& topology, std::int64_t generation, double seconds_a_cell,
                               const slot_reader& read);

 private:
  std::optional<std::int64_t> last_look_;
  std::array<std::vector<std::uint64_t>, 2> hashes_;  // Of each patch, at an even generation and at an odd one.
};

}  // namespace topolife::detail
