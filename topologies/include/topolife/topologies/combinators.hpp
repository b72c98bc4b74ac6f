#pragma once

#include <topolife/detail/assembled.hpp>
#include <topolife/space.hpp>
#include <topolife/topologies/graph.hpp>

#include <bit>
#include <concepts>
#include <functional>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

// Topologies from topologies. Each takes any, a bare function included, and is finite when its parts are.
// Links keep their weights.
namespace topolife::detail {

template <regular_cell Cell, std::predicate<const Cell&> Keep>
assembled<Cell> restriction(const space<Cell>& base, const Keep& keep) {
  assembled<Cell> part = part_of(base, keep);
  const auto links = [base, keep](const Cell& cell, bool is_backward) {
    link_list<Cell> around = linked(base, cell, is_backward);
    std::erase_if(around, [&keep](const weighted_link<Cell>& link) { return !keep(link.cell); });
    return around;
  };
  part.link(links, knowledge_of(base));
  return part;
}

template <regular_cell A, regular_cell B>
space<std::pair<A, B>> product_of(const space<A>& left, const space<B>& right, bool moves_both) {
  using cell = std::pair<A, B>;
  assembled<cell> both;
  const auto links = [=](const cell& centre, bool is_backward) {
    const link_list<A> firsts = linked(left, centre.first, is_backward);
    link_list<cell> around;
    around.reserve(firsts.size());
    for (const weighted_link<A>& first : firsts) around.push_back({{first.cell, centre.second}, first.weight});
    for (const weighted_link<B>& second : linked(right, centre.second, is_backward)) {
      around.push_back({{centre.first, second.cell}, second.weight});
      for (std::size_t k = 0; moves_both && k < firsts.size(); ++k)
        around.push_back({{firsts[k].cell, second.cell}, firsts[k].weight * second.weight});
    }
    return around;
  };
  both.link(links, knowledge_of(left).with(knowledge_of(right)));
  both.is_cell = [=](const cell& c) { return left.contains(c.first) && right.contains(c.second); };
  if (const auto a = left.origin()) {
    if (const auto b = right.origin()) both.start = cell(*a, *b);
  }
  if (left.is_finite() && right.is_finite()) {
    both.list = [=] {
      budgeted_vector<cell> cells("the list of cells");
      for (const B& second : right.cells()) {
        for (const A& first : left.cells()) cells.emplace_back(first, second);
      }
      return cells;
    };
  }
  return both;
}

/// For a table that lasts for one call. Mixing each coordinate of a point, as `cell_hash` does, would take longer.
template <regular_cell Cell>
std::uint32_t passing_hash(const Cell& cell) {
  if constexpr (lattice_point<Cell>) {
    std::uint64_t sum = 0;
    for (const coordinate along : cell) sum = (sum * golden_ratio) + static_cast<std::uint64_t>(along);
    return hash_index::shorten(sum);
  } else {
    return hash_index::shorten(cell_hash(cell));
  }
}

/// The first link to each cell takes the weights of the later ones, which go.
template <regular_cell Cell>
void merge_repeats(link_list<Cell>& links) {
  // The hashes come first, so that they can overlap. An entry of the table is one more than a place in the list.
  const std::size_t entries = std::bit_ceil((4 * links.size()) + 1);
  std::vector<std::uint32_t> table(entries + links.size());
  const std::span<std::uint32_t> hashes = std::span(table).subspan(entries);
  for (std::size_t place = 0; place < links.size(); ++place) hashes[place] = passing_hash(links[place].cell);
  std::uint32_t kept = 0;
  for (std::size_t place = 0; place < links.size(); ++place) {
    std::size_t entry = hashes[place] & (entries - 1);
    while (table[entry] != 0 && links[table[entry] - 1].cell != links[place].cell) entry = (entry + 1) & (entries - 1);
    if (table[entry] != 0) {
      links[table[entry] - 1].weight += links[place].weight;
    } else {
      links[kept] = links[place];
      table[entry] = ++kept;
    }
  }
  links.resize(kept);
}

/// The other cells within `radius` links, nearest first, each with the weight that `within` gives it.
void find_links_within(const topology_data& topology, const any_cell& centre, int radius, bool is_backward,
                       std::vector<any_cell>& others, std::vector<double>& weights);

/// The points of a box, with no links that matter.
any_space points_in(const any_region& box);
void require_radius(int radius);

}  // namespace topolife::detail

namespace topolife::topologies {

/// Cells are pairs, and a link moves one of the two. A ring times a ring is a torus under von Neumann.
template <topology Left, topology Right>
space<std::pair<cell_of<Left>, cell_of<Right>>> product(const Left& left, const Right& right) {
  return detail::product_of(space(left), space(right), false);
}

/// A link moves either, or both with the product of their weights. A ring times a ring is a torus under Moore.
template <topology Left, topology Right>
space<std::pair<cell_of<Left>, cell_of<Right>>> strong_product(const Left& left, const Right& right) {
  return detail::product_of(space(left), space(right), true);
}

/// Cells with the same `canonical` cell are one, and links that then lead to one cell are one link, with the sum of
/// their weights. If that leaves finitely many cells of an infinite topology, say which with `finite(cells,
/// quotient(...))` to run on the fast engines.
template <topology Topology, std::regular_invocable<const cell_of<Topology>&> Canonical>
space<cell_of<Topology>> quotient(Topology neighbours_of, Canonical canonical) {
  using cell = cell_of<Topology>;
  const space<cell> base(std::move(neighbours_of));
  auto folded = detail::part_of(base, [canonical](const cell& c) { return cell(canonical(c)) == c; });
  folded.forward = [base, canonical](const cell& c) {
    detail::link_list<cell> around = detail::linked(base, c, false);
    for (weighted_link<cell>& link : around) link.cell = canonical(link.cell);
    detail::merge_repeats(around);
    return around;
  };
  folded.known.has_weights = true;
  folded.through_seams = [inner = folded.through_seams, canonical](const cell& beyond) -> std::optional<cell> {
    const std::optional<cell> found = inner ? inner(beyond) : std::optional(beyond);
    return found ? std::optional<cell>(canonical(*found)) : std::nullopt;
  };
  if (const std::optional<cell> origin = base.origin()) folded.start = canonical(*origin);
  return folded;
}

/// Only the cells that `keep` accepts: holes, mazes, a disc.
template <topology Topology, std::predicate<const cell_of<Topology>&> Keep>
space<cell_of<Topology>> restricted(Topology neighbours_of, Keep keep) {
  return detail::restriction(space(std::move(neighbours_of)), keep);
}

/// Only the cells in a box, which makes any topology of points finite.
template <topology Topology>
  requires lattice_point<cell_of<Topology>>
space<cell_of<Topology>> restricted(Topology neighbours_of, const region<cell_of<Topology>>& box) {
  using cell = cell_of<Topology>;
  const space<cell> base(std::move(neighbours_of));
  auto part = detail::restriction(base, [box](const cell& c) {
    return std::ranges::equal(box.min, c, std::less_equal{}) && std::ranges::equal(c, box.max, std::less_equal{});
  });
  part.list = [base, box] {
    detail::budgeted_vector<cell> cells("the list of cells");
    for (const cell& c : space<cell>(detail::points_in({box.min, box.max})).cells()) {
      if (base.contains(c)) cells.push_back(c);
    }
    return cells;
  };
  return part;
}

/// A cell's neighbours are the other cells within `radius` links, each once. A weight is the product of those along the
/// shortest path or, where there are several, along the one that makes it furthest from 0.
template <topology Topology>
space<cell_of<Topology>> within(Topology neighbours_of, int radius) {
  using cell = cell_of<Topology>;
  detail::require_radius(radius);
  const space<cell> base(std::move(neighbours_of));
  auto wider = detail::all_of(base);
  const auto links = [base, radius](const cell& c, bool is_backward) {
    std::vector<any_cell> others;
    std::vector<double> weights;
    detail::find_links_within(*detail::access::data(base), any_cell(c), radius, is_backward, others, weights);
    return detail::typed_links<cell>(others, weights);
  };
  // A product that is taken backward may be rounded otherwise.
  wider.link(links, {.has_weights = base.has_weights(),
                     .knows_readers = base.knows_readers(),
                     .knows_weights_of_readers = !base.has_weights()});
  return wider;
}

/// Wormholes: each pair of cells is also linked, both ways and with a weight of 1.
template <topology Topology,
          detail::range_of_edges Edges = std::initializer_list<std::pair<cell_of<Topology>, cell_of<Topology>>>>
space<cell_of<Topology>> with_links(Topology neighbours_of, Edges&& extra) {
  using cell = cell_of<Topology>;
  const space<cell> base(std::move(neighbours_of));
  const auto far_ends = std::make_shared<std::unordered_map<any_cell, detail::link_list<cell>>>();
  for (const auto& [one, other] : extra) {
    for (const auto& [from, to] : {std::pair<cell, cell>(one, other), std::pair<cell, cell>(other, one)}) {
      detail::access::data(base)->require(any_cell(from));
      (*far_ends)[any_cell(from)].push_back({to});
    }
  }
  auto linked = detail::all_of(base);
  const auto links = [base, far_ends](const cell& c, bool is_backward) {
    detail::link_list<cell> around = detail::linked(base, c, is_backward);
    const auto entry = far_ends->find(any_cell(c));
    if (entry != far_ends->end()) around.insert(around.end(), entry->second.begin(), entry->second.end());
    return around;
  };
  linked.link(links, detail::knowledge_of(base));
  return linked;
}

}  // namespace topolife::topologies
