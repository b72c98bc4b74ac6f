#pragma once

#include <topolife/detail/box_numbering.hpp>
#include <topolife/detail/numbering.hpp>
#include <topolife/topology.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace topolife::detail {

class topology_cache;
std::shared_ptr<topology_cache> make_topology_cache();

/// All that a topology offers, with its types erased. What it does not offer is empty.
struct topology_data {
  const cell_type* cell = nullptr;
  cell_relation neighbours;
  cell_relation declared_neighbours;  // The function as it was written, where `neighbours` differs from it.
  cell_relation readers;
  std::function<bool(const any_cell&)> membership;
  std::function<polygon(const any_cell&)> outline;
  /// The cell that a point stands for, where it may be beyond a seam.
  std::function<std::optional<any_cell>(const any_cell&)> resolve;
  std::optional<any_cell> origin;
  std::string name;
  std::optional<topolife::lattice> lattice;
  std::shared_ptr<const detail::numbering> numbering;  // Present exactly when the topology is finite.
  /// Where this is one process's part of a larger lattice, the cells outside this box are copies of others. No
  /// function of the user's is asked about them.
  std::optional<any_region> share;
  std::shared_ptr<topology_cache> cache = make_topology_cache();

  const cell_relation& neighbours_as_written() const { return declared_neighbours ? declared_neighbours : neighbours; }

  /// Where the topology does not say who reads a cell, its links are taken to be mutual, unchecked.
  const cell_relation& presumed_readers() const { return readers ? readers : neighbours; }

  bool contains(const any_cell& candidate) const;

  /// Throws an error that names the cell unless it is in the topology.
  void require(const any_cell& candidate) const;

  /// Throws an error that starts with `purpose` unless the topology is finite, or a lattice.
  const detail::numbering& require_finite(std::string_view purpose) const;
  const topolife::lattice& require_lattice(std::string_view purpose) const;

  /// Makes the topology finite, and `neighbours` drop what is not in it.
  void restrict_to(std::shared_ptr<const detail::numbering> cells);

  /// Throws unless the cells are of `type` or, when that is null, points.
  void require_cell_type(const cell_type* type) const;
};

using topology_ptr = std::shared_ptr<const topology_data>;

topology_data lattice_topology(const lattice& description);

template <regular_cell Cell, std::regular_invocable<const Cell&> Function>
cell_relation erase_relation(Function function) {
  return [function = std::move(function)](const any_cell& cell, std::vector<any_cell>& out) {
    out.clear();
    const Cell& typed_cell = cell.get<Cell>();
    for (auto&& other : function(typed_cell)) out.emplace_back(static_cast<const Cell&>(other));
  };
}

template <regular_cell Cell, range_of<Cell> Cells>
budgeted_vector<any_cell> erase_cells(Cells&& cells) {
  budgeted_vector<any_cell> erased("the list of cells");
  for (auto&& cell : cells) erased.emplace_back(static_cast<const Cell&>(cell));
  return erased;
}

template <topology Topology, range_of<cell_of<Topology>> Cells>
void make_finite(topology_data& data, Cells&& cells, const Topology& neighbours_of) {
  using cell = cell_of<Topology>;
  std::shared_ptr<const numbering> numbers;
  if constexpr (made_of_integers<cell> && std::ranges::forward_range<Cells>) {
    numbers = box_numbering<cell>::make(cells, neighbours_of);
  }
  if (!numbers) {
    cell_index listed("numbering the topology's cells");
    for (auto&& one : cells) listed.insert(any_cell(static_cast<const cell&>(one)));
    numbers = number_in_order(std::move(listed), data.neighbours);
  }
  data.restrict_to(std::move(numbers));
}

/// Everything but the cells and the lattice.
template <topology Topology>
topology_data erase_function(const std::shared_ptr<const Topology>& source) {
  using cell = cell_of<Topology>;
  static_assert(
      draws_outlines<Topology> || !requires { &Topology::outline; }, "it should be: polygon outline(Cell) const");
  static_assert(
      lists_readers<Topology> || !requires { &Topology::readers; }, "it should be: Cells readers(Cell) const");
  topology_data data;
  if constexpr (!std::same_as<cell, any_cell> && !std::same_as<cell, any_point>) data.cell = &type_of<cell>();
  data.neighbours = erase_relation<cell>([source](const cell& c) -> decltype(auto) { return (*source)(c); });
  if constexpr (lists_readers<Topology>) {
    data.readers = erase_relation<cell>([source](const cell& c) -> decltype(auto) { return source->readers(c); });
    if constexpr (requires { source->knows_readers(); }) {
      if (!source->knows_readers()) data.readers = nullptr;
    }
  }
  if constexpr (draws_outlines<Topology>) {
    data.outline = [source](const any_cell& c) -> polygon { return source->outline(c.get<cell>()); };
  }
  if constexpr (resolves_points<Topology>) {
    data.resolve = [source](const any_cell& p) -> std::optional<any_cell> {
      const std::optional<cell> found = source->resolve(p.get<cell>());
      return found ? std::optional(any_cell(*found)) : std::nullopt;
    };
    if constexpr (requires { source->can_resolve(); }) {
      if (!source->can_resolve()) data.resolve = nullptr;
    }
  }
  if constexpr (has_origin<Topology>) {
    if (const std::optional<cell> origin = source->origin()) data.origin = any_cell(*origin);
  }
  if constexpr (named<Topology>) data.name = source->name();
  return data;
}

template <topology Topology>
topology_data erase_topology(Topology original) {
  const auto source = std::make_shared<const Topology>(std::move(original));
  topology_data data = erase_function(source);
  if constexpr (describes_lattice<Topology>) {
    topology_data derived = lattice_topology(source->lattice());
    derived.require_cell_type(data.cell);
    derived.declared_neighbours = std::move(data.neighbours);
    derived.name = std::move(data.name);
    if (data.outline) derived.outline = std::move(data.outline);
    return derived;
  } else {
    if constexpr (lists_cells<Topology>) {
      bool is_finite = true;
      if constexpr (requires { source->is_finite(); }) is_finite = source->is_finite();
      if (is_finite) make_finite(data, source->cells(), *source);
    }
    if constexpr (tests_membership<Topology>) {
      if (!data.numbering) {
        data.membership = [source](const any_cell& c) -> bool { return source->contains(c.get<cell_of<Topology>>()); };
      }
    }
    return data;
  }
}

}  // namespace topolife::detail
