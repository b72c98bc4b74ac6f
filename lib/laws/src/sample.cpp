#include "sample.hpp"

#include <topolife/detail/ball.hpp>
#include <topolife/space.hpp>

#include "base/text/message.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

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

any_value background_value(const world_data& w, const state_type& type) {
  budgeted_vector<any_state> state("the list of states", type.size);
  read_background(w, type, state.data());
  return {type, state.data()};
}

std::vector<any_cell> sorted(const cell_relation& relation, const any_cell& cell) {
  std::vector<any_cell> cells;
  relation(cell, cells);
  std::ranges::sort(cells, cell_access::less);
  return cells;
}

link_totals::link_totals(const std::vector<any_cell>& cells, const std::vector<double>& weights) {
  std::vector<std::size_t> order(cells.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, cell_access::less, [&](std::size_t link) -> const any_cell& { return cells[link]; });
  for (const std::size_t link : order) {
    if (links_.empty() || links_.back().cell != cells[link]) links_.push_back({cells[link], 0});
    links_.back().weight += weights.empty() ? 1 : weights[link];
  }
  std::erase_if(links_, [](const weighted_link<any_cell>& link) { return link.weight == 0; });
}

link_totals link_totals::around(const topology_data& topology, const any_cell& cell) {
  std::vector<any_cell> cells;
  std::vector<double> weights;
  topology.links_of(cell, cells, weights);
  return {cells, weights};
}

double link_totals::to(const any_cell& cell) const {
  const auto found = std::ranges::find(links_, cell, &weighted_link<any_cell>::cell);
  return found != links_.end() ? found->weight : 0;
}

bool link_totals::is_like(const link_totals& other) const {
  return std::ranges::equal(links_, other.links_,
                            [](const weighted_link<any_cell>& mine, const weighted_link<any_cell>& theirs) {
                              return mine.cell == theirs.cell && weigh_alike(mine.weight, theirs.weight);
                            });
}

std::string to_string(const link_totals& totals) {
  const auto spell = [](const weighted_link<any_cell>& link) {
    return link.weight == 1 ? to_string(link.cell) : concat(link.cell, " * ", link.weight);
  };
  return '{' + joined(totals.links_, ", ", spell) + '}';
}

bool weigh_alike(double one, double other) {
  constexpr double rounding = 1e-12;
  return std::abs(one - other) <= rounding * std::max(std::abs(one), std::abs(other));
}

}  // namespace topolife::detail
