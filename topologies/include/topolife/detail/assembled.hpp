#pragma once

#include <topolife/space.hpp>

#include <concepts>
#include <functional>
#include <optional>
#include <vector>

// What the combinators of topologies are made with.
namespace topolife::detail {

template <regular_cell Cell>
using link_list = std::vector<weighted_link<Cell>>;

/// What a topology can say of its links, beyond where they lead.
struct link_knowledge {
  bool has_weights = false;
  bool knows_readers = false;
  /// The readers come with their weights, or are sure to be listed once for each link.
  bool knows_weights_of_readers = false;

  /// For a topology that is made of two.
  link_knowledge with(const link_knowledge& other) const {
    return {has_weights || other.has_weights, knows_readers && other.knows_readers,
            knows_weights_of_readers && other.knows_weights_of_readers};
  }
};

link_knowledge knowledge_of(const any_space& where);

/// A topology put together at run time. A part that is left empty is not offered.
template <regular_cell Cell>
struct assembled {
  using relation = std::function<link_list<Cell>(const Cell&)>;

  relation forward{};
  relation backward{};
  link_knowledge known{};
  std::function<bool(const Cell&)> is_cell{};
  std::function<budgeted_vector<Cell>()> list{};
  std::function<polygon(const Cell&)> draw{};
  std::function<std::optional<Cell>(const Cell&)> through_seams{};
  std::optional<Cell> start{};

  /// Sets both directions from `links(cell, is_backward)`.
  template <std::invocable<const Cell&, bool> Links>
  void link(const Links& links, const link_knowledge& of_links) {
    known = of_links;
    forward = [links](const Cell& cell) { return links(cell, false); };
    if (known.knows_readers) backward = [links](const Cell& cell) { return links(cell, true); };
  }

  link_list<Cell> operator()(const Cell& cell) const { return forward(cell); }
  bool has_weights() const { return known.has_weights; }
  bool knows_readers() const { return known.knows_readers; }
  bool knows_weights_of_readers() const { return known.knows_weights_of_readers; }
  link_list<Cell> readers(const Cell& cell) const { return backward(cell); }
  bool contains(const Cell& cell) const { return is_cell(cell); }
  bool is_finite() const { return static_cast<bool>(list); }
  budgeted_vector<Cell> cells() const { return list(); }
  polygon outline(const Cell& cell) const { return draw ? draw(cell) : polygon{}; }
  bool can_resolve() const { return static_cast<bool>(through_seams); }
  std::optional<Cell> resolve(const Cell& beyond) const { return through_seams(beyond); }
  std::optional<Cell> origin() const { return start; }
};

/// A cell's neighbours or its readers, with a weight of 1 for each that has none.
void find_links(const topology_data& topology, const any_cell& cell, bool is_backward, std::vector<any_cell>& others,
                std::vector<double>& weights);

/// Whether no offset leads from this cell of a lattice to a point that is not one. It may say no when in doubt.
bool is_far_from_ends(const topology_data& topology, std::span<const coordinate> cell);

/// Erasing a point of many dimensions allocates, so these are found without.
template <std::size_t N>
link_list<point<N>> linked_on_lattice(const topology_data& topology, const point<N>& cell) {
  topology.require(any_cell(cell));
  const lattice& grid = *topology.lattice;
  const std::vector<any_point>& offsets = offsets_at(topology, cell);
  const std::span<const double> weights = grid.stencil().weights_of_class(grid.stencil().class_of(cell));
  const bool is_inland = is_far_from_ends(topology, cell);
  link_list<point<N>> around(offsets.size());
  std::size_t found = 0;
  for (std::size_t place = 0; place < offsets.size(); ++place) {
    weighted_link<point<N>>& link = around[found];
    for (std::size_t axis = 0; axis < N; ++axis) link.cell[axis] = cell[axis] + offsets[place][axis];
    if (!is_inland && !grid.contains(link.cell)) {
      const std::optional<any_point> glued = grid.resolve(link.cell);
      if (!glued) continue;
      link.cell = point<N>(*glued);
    }
    link.weight = weights.empty() ? 1 : weights[place];
    ++found;
  }
  around.resize(found);
  return around;
}

template <regular_cell Cell>
link_list<Cell> typed_links(const std::vector<any_cell>& others, const std::vector<double>& weights) {
  link_list<Cell> around;
  around.reserve(others.size());
  for (const any_cell& other : others) around.push_back({other.get<Cell>(), weights[around.size()]});
  return around;
}

template <regular_cell Cell>
link_list<Cell> linked(const space<Cell>& where, const Cell& cell, bool is_backward) {
  const topology_data& topology = *access::data(where);
  if constexpr (fixed_dimensions<Cell> != 0) {
    if (topology.lattice && !is_backward) return linked_on_lattice(topology, cell);
  }
  std::vector<any_cell> others;
  std::vector<double> weights;
  find_links(topology, any_cell(cell), is_backward, others, weights);
  return typed_links<Cell>(others, weights);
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

}  // namespace topolife::detail
