#pragma once

#include <topolife/detail/ball.hpp>
#include <topolife/space.hpp>
#include <topolife/topologies/graph.hpp>

#include <concepts>
#include <functional>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

// Topologies from topologies. Each takes any, a bare function included, and is finite when its parts are.
namespace topolife::detail {

/// A topology put together at run time. A part that is left empty is not offered.
template <regular_cell Cell>
struct assembled {
  using relation = std::function<std::vector<Cell>(const Cell&)>;

  relation forward{};
  relation backward{};
  std::function<bool(const Cell&)> is_cell{};
  std::function<budgeted_vector<Cell>()> list{};
  std::function<polygon(const Cell&)> draw{};
  std::function<std::optional<Cell>(const Cell&)> through_seams{};
  std::optional<Cell> start{};

  /// Sets both directions from `links(cell, is_backward)`.
  template <std::invocable<const Cell&, bool> Links>
  void link(const Links& links, bool knows_readers) {
    forward = [links](const Cell& cell) { return links(cell, false); };
    if (knows_readers) backward = [links](const Cell& cell) { return links(cell, true); };
  }

  std::vector<Cell> operator()(const Cell& cell) const { return forward(cell); }
  bool knows_readers() const { return static_cast<bool>(backward); }
  std::vector<Cell> readers(const Cell& cell) const { return backward(cell); }
  bool contains(const Cell& cell) const { return is_cell(cell); }
  bool is_finite() const { return static_cast<bool>(list); }
  budgeted_vector<Cell> cells() const { return list(); }
  polygon outline(const Cell& cell) const { return draw ? draw(cell) : polygon{}; }
  bool can_resolve() const { return static_cast<bool>(through_seams); }
  std::optional<Cell> resolve(const Cell& beyond) const { return through_seams(beyond); }
  std::optional<Cell> origin() const { return start; }
};

template <regular_cell Cell>
std::vector<Cell> linked(const space<Cell>& where, const Cell& cell, bool is_backward) {
  return is_backward ? where.readers(cell) : where(cell);
}

/// The cells of `base` that `keep` accepts, with their outlines and no links yet.
template <regular_cell Cell, std::predicate<const Cell&> Keep>
assembled<Cell> part_of(const space<Cell>& base, const Keep& keep) {
  assembled<Cell> part;
  part.is_cell = [base, keep](const Cell& cell) { return base.contains(cell) && keep(cell); };
  part.draw = [base](const Cell& cell) { return base.outline(cell); };
  if (access::data(base)->resolve) {
    part.through_seams = [base](const Cell& beyond) -> std::optional<Cell> {
      const std::optional<any_cell> found = access::data(base)->resolve(any_cell(beyond));
      return found ? std::optional<Cell>(found->get<Cell>()) : std::nullopt;
    };
  }
  if (const std::optional<Cell> origin = base.origin(); origin && keep(*origin)) part.start = origin;
  if (base.is_finite()) {
    part.list = [base, keep] {
      budgeted_vector<Cell> cells("the list of cells");
      for (const Cell& cell : base.cells()) {
        if (keep(cell)) cells.push_back(cell);
      }
      return cells;
    };
  }
  return part;
}

template <regular_cell Cell>
assembled<Cell> all_of(const space<Cell>& base) {
  return part_of(base, [](const Cell& /*cell*/) { return true; });
}

template <regular_cell Cell, std::predicate<const Cell&> Keep>
assembled<Cell> restriction(const space<Cell>& base, const Keep& keep) {
  assembled<Cell> part = part_of(base, keep);
  const auto links = [base, keep](const Cell& cell, bool is_backward) {
    std::vector<Cell> around = linked(base, cell, is_backward);
    std::erase_if(around, [&keep](const Cell& other) { return !keep(other); });
    return around;
  };
  part.link(links, base.knows_readers());
  return part;
}

template <regular_cell A, regular_cell B>
space<std::pair<A, B>> product_of(const space<A>& left, const space<B>& right, bool moves_both) {
  using cell = std::pair<A, B>;
  assembled<cell> both;
  const auto links = [=](const cell& centre, bool is_backward) {
    const std::vector<A> firsts = linked(left, centre.first, is_backward);
    std::vector<cell> around;
    around.reserve(firsts.size());
    for (const A& first : firsts) around.emplace_back(first, centre.second);
    for (const B& second : linked(right, centre.second, is_backward)) {
      around.emplace_back(centre.first, second);
      for (std::size_t k = 0; moves_both && k < firsts.size(); ++k) around.emplace_back(firsts[k], second);
    }
    return around;
  };
  both.link(links, left.knows_readers() && right.knows_readers());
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

/// A link moves either or both. A ring times a ring is a torus under Moore.
template <topology Left, topology Right>
space<std::pair<cell_of<Left>, cell_of<Right>>> strong_product(const Left& left, const Right& right) {
  return detail::product_of(space(left), space(right), true);
}

/// Cells with the same `canonical` cell are one. If that leaves finitely many of an infinite topology, say which with
/// `finite(cells, quotient(...))` to run on the fast engines.
template <topology Topology, std::regular_invocable<const cell_of<Topology>&> Canonical>
space<cell_of<Topology>> quotient(Topology neighbours_of, Canonical canonical) {
  using cell = cell_of<Topology>;
  const space<cell> base(std::move(neighbours_of));
  auto folded = detail::part_of(base, [canonical](const cell& c) { return cell(canonical(c)) == c; });
  folded.forward = [base, canonical](const cell& c) {
    std::vector<cell> around = base(c);
    for (cell& other : around) other = canonical(other);
    return around;
  };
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

/// A cell's neighbours are the other cells within `radius` links, each once.
template <topology Topology>
space<cell_of<Topology>> within(Topology neighbours_of, int radius) {
  using cell = cell_of<Topology>;
  detail::require_radius(radius);
  const space<cell> base(std::move(neighbours_of));
  auto wider = detail::all_of(base);
  const auto links = [base, radius](const cell& c, bool is_backward) -> std::vector<cell> {
    const detail::topology_data& data = *detail::access::data(base);
    const any_cell centre(c);
    const detail::cell_index ball =
        detail::ball_around(is_backward ? data.readers : data.neighbours, {&centre, 1}, {radius});
    return detail::typed_cells<cell>(ball.cells().subspan(1));
  };
  wider.link(links, base.knows_readers());
  return wider;
}

/// Wormholes: each pair of cells is also linked, both ways.
template <topology Topology,
          detail::range_of_edges Edges = std::initializer_list<std::pair<cell_of<Topology>, cell_of<Topology>>>>
space<cell_of<Topology>> with_links(Topology neighbours_of, Edges&& extra) {
  using cell = cell_of<Topology>;
  const space<cell> base(std::move(neighbours_of));
  const auto far_ends = std::make_shared<std::unordered_map<any_cell, std::vector<cell>>>();
  for (const auto& [one, other] : extra) {
    for (const auto& [from, to] : {std::pair<cell, cell>(one, other), std::pair<cell, cell>(other, one)}) {
      detail::access::data(base)->require(any_cell(from));
      (*far_ends)[any_cell(from)].push_back(to);
    }
  }
  auto linked = detail::all_of(base);
  const auto links = [base, far_ends](const cell& c, bool is_backward) {
    std::vector<cell> around = detail::linked(base, c, is_backward);
    const auto entry = far_ends->find(any_cell(c));
    if (entry != far_ends->end()) around.insert(around.end(), entry->second.begin(), entry->second.end());
    return around;
  };
  linked.link(links, base.knows_readers());
  return linked;
}

}  // namespace topolife::topologies
