#pragma once

#include <topolife/detail/access.hpp>
#include <topolife/detail/box_numbering.hpp>
#include <topolife/detail/link_weights.hpp>
#include <topolife/detail/numbering.hpp>
#include <topolife/topology.hpp>

#include <cmath>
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
  /// Those three again with the weights, where there are any. Readers may lack them even then.
  weighted_relation weighted_neighbours;
  weighted_relation declared_weighted_neighbours;
  weighted_relation weighted_readers;
  /// Present exactly when the topology has weights and a table of links.
  std::shared_ptr<const link_weights> weights_by_slot;
  /// It is made from a topology with whole weights, by listing each link so many times.
  bool repeats_stand_for_weights = false;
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

  bool has_weights() const { return static_cast<bool>(weighted_neighbours); }

  /// One for each of the cell's neighbours; none if the topology has no weights.
  void weights_of(const any_cell& centre, std::vector<double>& out) const;

  /// The neighbours and `weights_of`, for one call of the function.
  void links_of(const any_cell& centre, std::vector<any_cell>& others, std::vector<double>& weights) const;

  bool contains(const any_cell& candidate) const;

  /// Throws an error that names the cell unless it is in the topology.
  void require(const any_cell& candidate) const;

  /// Throws an error that starts with `purpose` unless the topology is finite, or a lattice.
  const detail::numbering& require_finite(std::string_view purpose) const;
  const topolife::lattice& require_lattice(std::string_view purpose) const;

  /// Makes the topology finite, and `neighbours` drop what is not in it.
  void restrict_to(std::shared_ptr<const detail::numbering> cells);

  /// The same for a topology with weights, which is asked for each cell's links whatever `cells` says they are. If all
  /// their weights are 1, it then has none.
  void restrict_with_weights_to(std::shared_ptr<const detail::numbering> cells);

  /// Throws unless the cells are of `type` or, when that is null, points.
  void require_cell_type(const cell_type* type) const;
};

using topology_ptr = std::shared_ptr<const topology_data>;

topology_data lattice_topology(const lattice& description);

/// The offsets that apply at one cell of a lattice.
const std::vector<any_point>& offsets_at(const topology_data& topology, std::span<const coordinate> cell);

template <class T>
inline constexpr bool is_space = false;

/// Calls `visit` with the cell and the weight of each link in what a function gave for `from`.
template <regular_cell Cell, range_of_links<Cell> Links, std::invocable<const Cell&, double> Visitor>
void for_each_link(const Cell& from, Links&& links, const Visitor& visit) {
  for (auto&& one : links) {
    if constexpr (range_of<Links, Cell>) {
      visit(static_cast<const Cell&>(one), 1.0);
    } else {
      const weighted_link<Cell>& link = one;
      if (!std::isfinite(link.weight)) refuse_weight(any_cell(from), any_cell(link.cell), link.weight);
      if (link.weight != 0) visit(link.cell, link.weight);
    }
  }
}

/// Replaces the contents of `out`, and of `weights` unless it is null, with what a function gave for `from`.
template <regular_cell Cell, range_of_links<Cell> Links>
void erase_links(const Cell& from, Links&& links, std::vector<any_cell>& out, std::vector<double>* weights) {
  // Allocating is most of what a large cell costs, so those of the last call are used again.
  constexpr bool is_boxed = !fits_in_place<Cell> && !std::same_as<Cell, any_cell> && !std::same_as<Cell, any_point>;
  if constexpr (!is_boxed) out.clear();
  if (weights != nullptr) weights->clear();
  std::size_t count = 0;
  for_each_link(from, links, [&](const Cell& other, double weight) {
    if (weights != nullptr) weights->push_back(weight);
    if constexpr (is_boxed) {
      if (count++ < out.size()) return cell_access::overwrite(out[count - 1], other);
    }
    out.emplace_back(other);
  });
  if constexpr (is_boxed) out.resize(count);
}

template <regular_cell Cell, std::regular_invocable<const Cell&> Function>
cell_relation erase_relation(Function function) {
  return [function = std::move(function)](const any_cell& cell, std::vector<any_cell>& out) {
    const Cell& typed_cell = cell.get<Cell>();
    erase_links(typed_cell, function(typed_cell), out, nullptr);
  };
}

template <regular_cell Cell, std::regular_invocable<const Cell&> Function>
weighted_relation erase_weighted_relation(Function function) {
  return
      [function = std::move(function)](const any_cell& cell, std::vector<any_cell>& out, std::vector<double>& weights) {
        const Cell& typed_cell = cell.get<Cell>();
        erase_links(typed_cell, function(typed_cell), out, &weights);
      };
}

/// Gives `data` the weights of another topology with the same links.
void share_weights(topology_data& data, const topology_ptr& source);

template <topology Topology>
void erase_weights(topology_data& data, const std::shared_ptr<const Topology>& source) {
  using cell = cell_of<Topology>;
  static_assert(gives_weights<Topology> || !gives_weights_of_readers<Topology>,
                "readers may have weights only if neighbours do");
  if constexpr (is_space<Topology>) share_weights(data, access::data(*source));
  if constexpr (gives_weights<Topology>) {
    if constexpr (requires { source->has_weights(); }) {
      if (!source->has_weights()) return;
    }
    data.weighted_neighbours =
        erase_weighted_relation<cell>([source](const cell& c) -> decltype(auto) { return (*source)(c); });
  }
  if constexpr (gives_weights_of_readers<Topology>) {
    if constexpr (requires { source->knows_weights_of_readers(); }) {
      if (!source->knows_weights_of_readers()) return;
    }
    if (!data.readers) return;
    data.weighted_readers =
        erase_weighted_relation<cell>([source](const cell& c) -> decltype(auto) { return source->readers(c); });
  }
}

template <regular_cell Cell, range_of<Cell> Cells>
budgeted_vector<any_cell> erase_cells(Cells&& cells) {
  budgeted_vector<any_cell> erased("the list of cells");
  for (auto&& cell : cells) erased.emplace_back(static_cast<const Cell&>(cell));
  return erased;
}

template <topology Topology, range_of<cell_of<Topology>> Cells>
void make_finite(topology_data& data, Cells&& cells, [[maybe_unused]] const Topology& neighbours_of) {
  using cell = cell_of<Topology>;
  // Links with weights are asked for once the cells have their numbers.
  const cell_relation no_links = [](const any_cell& /*cell*/, std::vector<any_cell>& out) { out.clear(); };
  const cell_relation& links = data.has_weights() ? no_links : data.neighbours;

  std::shared_ptr<const numbering> numbers;
  if constexpr (made_of_integers<cell> && std::ranges::forward_range<Cells>) {
    if constexpr (gives_weights<Topology> || is_space<Topology>) {
      std::vector<any_cell> erased;
      std::vector<cell> around;
      numbers = box_numbering<cell>::make(cells, [&](const cell& centre) -> const std::vector<cell>& {
        links(any_cell(centre), erased);
        around.clear();
        for (const any_cell& other : erased) around.push_back(other.get<cell>());
        return around;
      });
    } else {
      numbers = box_numbering<cell>::make(cells, neighbours_of);
    }
  }
  if (!numbers) {
    cell_index listed("numbering the topology's cells");
    for (auto&& one : cells) listed.insert(any_cell(static_cast<const cell&>(one)));
    numbers = number_in_order(std::move(listed), links);
  }
  data.has_weights() ? data.restrict_with_weights_to(std::move(numbers)) : data.restrict_to(std::move(numbers));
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
  erase_weights(data, source);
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
    derived.declared_weighted_neighbours = std::move(data.weighted_neighbours);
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
