#include "sample.hpp"

#include <topolife/detail/message.hpp>
#include <topolife/space.hpp>

#include <unordered_set>

namespace topolife::detail {

std::vector<any_cell> sample_cells(const topology_data& topology, std::size_t most,
                                   const std::optional<any_cell>& start) {
  if (topology.numbering && topology.numbering->cells() <= most) {
    return erase_cells<any_cell>(cells_view<any_cell>(topology.numbering));
  }
  const std::optional<any_cell>& first = start ? start : topology.origin;
  if (!first) fail("the topology has no cell from which to start; give it an origin()");
  topology.require(*first);

  std::vector<any_cell> cells{*first};
  std::unordered_set<any_cell> met{*first};
  std::vector<any_cell> around;
  for (std::size_t explored = 0; explored < cells.size() && cells.size() < most; ++explored) {
    topology.neighbours(cells[explored], around);
    for (const any_cell& neighbour : around) {
      if (cells.size() < most && met.insert(neighbour).second) cells.push_back(neighbour);
    }
  }
  return cells;
}

std::vector<any_cell> sorted(const cell_relation& relation, const any_cell& cell) {
  std::vector<any_cell> cells;
  relation(cell, cells);
  std::ranges::sort(cells, cell_access::less);
  return cells;
}

std::string list_of(const std::vector<any_cell>& cells) {
  std::string text;
  for (const any_cell& cell : cells) text += concat(text.empty() ? "" : ", ", cell);
  return '{' + text + '}';
}

}  // namespace topolife::detail
