#include "engines/tiles/tiles.hpp"

#include "engines/dense/dense_box.hpp"

namespace topolife::detail {

obstacle tiles_obstacle(const store& cells, const bound_rule& rule) {
  const std::optional<lattice>& grid = cells.topology()->lattice;
  if (!grid) return "the topology is not a lattice";
  if (cells.topology()->numbering) return "the lattice is bounded";
  if (obstacle problem = dense_box::obstacle_in(*grid); !problem.empty()) return problem;
  if (obstacle problem = sparse_obstacle(cells, rule); !problem.empty()) return problem;
  return rule.tabulated().obstacle;
}

runner_ptr start_tiles(const job& task) {
  const lattice& grid = task.start->topology()->require_lattice("the tiles engine");
  return suits_bordered_tiles(grid) ? start_bordered_tiles(task) : start_clustered_tiles(task);
}

}  // namespace topolife::detail
