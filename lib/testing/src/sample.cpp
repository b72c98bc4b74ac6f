#include "sample.hpp"

#include <topolife/detail/ball.hpp>
#include <topolife/space.hpp>

#include "base/text/message.hpp"

namespace topolife::detail {

std::vector<any_cell> sample_cells(const topology_data& topology, std::size_t most,
                                   const std::optional<any_cell>& start) {
  if (topology.numbering && topology.numbering->cells() <= most) {
    const auto all = erase_cells<any_cell>(cells_view<any_cell>(topology.numbering));
    return {all.begin(), all.end()};
  }
  const std::optional<any_cell>& first = start ? start : topology.origin;
  if (!first) fail("the topology has no cell from which to start; give it an origin()");
  topology.require(*first);

  const cell_index near = ball_around(topology.neighbours, {&*first, 1}, {.most_cells = most});
  return {near.cells().begin(), near.cells().end()};
}

std::vector<any_cell> sorted(const cell_relation& relation, const any_cell& cell) {
  std::vector<any_cell> cells;
  relation(cell, cells);
  std::ranges::sort(cells, cell_access::less);
  return cells;
}

}  // namespace topolife::detail
