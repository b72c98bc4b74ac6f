#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace topolife {

/// A way to reach the next world. The choice never changes the answer.
enum class engine : std::uint8_t {
  automatic,   ///< The fastest that can do the job.
  reference,   ///< The definition, one cell at a time.
  sparse,      ///< Finitely many live cells, in a hash table.
  light_cone,  ///< Only what the cells that are asked for depend on.
  dense,       ///< A bounded lattice, as bit planes on vector instructions.
  graph,       ///< Any finite topology, by the regularity found in its links.
  tiles,       ///< Any lattice, as bit planes for just the parts that are changing.
  hashlife,    ///< An unbounded lattice, as a tree that remembers the future of each of its parts.
  loop         ///< Any rule, inlined in a loop over the cells that may change.
};

/// "auto", "reference", "light-cone", ...
std::string_view to_string(engine which);

/// The engine of that name. Throws an error that lists the names.
engine parse_engine(std::string_view name);

struct engine_choice {
  topolife::engine engine;
  std::string reason;
};

namespace detail {

/// All but `automatic`.
std::vector<engine> every_engine();

}  // namespace detail

}  // namespace topolife
