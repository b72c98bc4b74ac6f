#include "engines/readers.hpp"

#include "base/text/message.hpp"
#include "base/threads/interruption.hpp"

#include <algorithm>

namespace topolife::detail {

void readers_of(const topology_data& topology, const any_cell& cell, std::vector<any_cell>& out) {
  topology.presumed_readers()(cell, out);
  heed_interruption(out.size());
  require_mutual(topology, cell, out);
}

void require_mutual(const topology_data& topology, const any_cell& cell, std::span<const any_cell> neighbours) {
  if (topology.readers) return;
  std::vector<any_cell> back;
  for (const any_cell& neighbour : neighbours) {
    topology.neighbours(neighbour, back);
    heed_interruption(back.size());
    if (std::ranges::find(back, cell) != back.end()) continue;
    fail("the cell ", cell, " has the neighbour ", neighbour, ", but ", neighbour, " does not have ", cell,
         ". On an infinite topology, listed cells need mutual links, or a readers() that says who reads a cell");
  }
}

}  // namespace topolife::detail
