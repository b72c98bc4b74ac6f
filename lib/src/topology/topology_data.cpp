#include <topolife/detail/topology_data.hpp>

#include "base/cells/number_lists.hpp"
#include "base/text/message.hpp"
#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

namespace topolife::detail {
namespace {

/// For each slot, the slots that have it as a neighbour.
std::shared_ptr<number_lists> reversed(const link_table& links) {
  budgeted_vector<std::pair<int, int>> backward("reversing the topology's links");
  for (std::size_t from = 0; from < links.slots(); ++from) {
    for (const link_table::step step : links.steps_from(from))
      backward.emplace_back(link_table::follow(from, step), from);
  }
  return std::make_shared<number_lists>(links.slots(), backward);
}

cell_relation readers_in(std::shared_ptr<const numbering> numbers) {
  return [numbers = std::move(numbers), kept = std::make_shared<cache>()](const any_cell& cell,
                                                                          std::vector<any_cell>& out) {
    const auto back = kept->get<number_lists>([&] { return reversed(*numbers->links()); });
    out.clear();
    if (const std::optional<std::size_t> slot = numbers->slot_of(cell)) {
      for (const int reader : (*back)[static_cast<int>(*slot)])
        out.push_back(numbers->cell_at(static_cast<std::size_t>(reader)));
    }
  };
}

/// A topology of `any_cell` may mix them.
bool are_all_of_type(const numbering& cells, const cell_type& type) {
  for (std::size_t slot = 0; slot < cells.slots(); ++slot) {
    if (!cells.is_vacant(slot) && cell_access::type(cells.cell_at(slot)) != type) return false;
  }
  return true;
}

}  // namespace

std::shared_ptr<topology_cache> make_topology_cache() { return std::make_shared<topology_cache>(); }

bool topology_data::contains(const any_cell& candidate) const {
  if (cell != nullptr && *cell != cell_access::type(candidate)) return false;
  return !membership || membership(candidate);
}

void topology_data::require(const any_cell& candidate) const {
  if (contains(candidate)) return;
  const std::string problem = concat("the cell ", candidate, " is not in the topology");
  if (!lattice) fail(problem);
  if (const std::size_t size = candidate.coordinates().size(); size != lattice->dimensions()) {
    fail(problem, ": it has ", size, " coordinates, not ", lattice->dimensions());
  }
  require_in_range(candidate.get<any_point>());
  const auto range_of_axis = [](const axis& along) {
    return along.ends == gluing::unbounded ? "any" : concat(along.origin, "..", along.origin + along.length - 1);
  };
  fail(problem, ", whose cells are (", joined(lattice->axes(), ", ", range_of_axis), ")");
}

const numbering& topology_data::require_finite(std::string_view purpose) const {
  if (!numbering) fail(purpose, " needs a finite topology, and this one is infinite or does not list its cells");
  return *numbering;
}

const lattice& topology_data::require_lattice(std::string_view purpose) const {
  if (!lattice) fail(purpose, " needs a lattice, and this topology is not one");
  return *lattice;
}

void topology_data::restrict_to(std::shared_ptr<const detail::numbering> cells) {
  numbering = cells;
  membership = [cells](const any_cell& candidate) { return cells->slot_of(candidate).has_value(); };
  declared_neighbours = neighbours;
  neighbours = [cells](const any_cell& centre, std::vector<any_cell>& out) {
    out.clear();
    const std::optional<std::size_t> slot = cells->slot_of(centre);
    if (!slot) return;
    for (const link_table::step step : cells->links()->steps_from(*slot)) {
      out.push_back(cells->cell_at(link_table::follow(*slot, step)));
    }
  };
  if (origin && !contains(*origin)) origin.reset();
  for (std::size_t slot = 0; !origin && slot < cells->slots(); ++slot) {
    if (!cells->is_vacant(slot)) origin = cells->cell_at(slot);
  }
  if (cell == nullptr && origin && are_all_of_type(*cells, cell_access::type(*origin)))
    cell = &cell_access::type(*origin);
  readers = readers_in(std::move(cells));
}

void topology_data::require_cell_type(const cell_type* type) const {
  if (cell == nullptr || (type == nullptr ? cell->dimensions != 0 : *cell == *type)) return;
  const auto describe = [](const cell_type& kind, std::string_view otherwise) {
    return kind.dimensions == 0 ? std::string(otherwise) : concat("points of ", kind.dimensions, " dimensions");
  };
  fail("the topology's cells are ", describe(*cell, "not points"), ", but ",
       type == nullptr ? "points" : describe(*type, "cells of another type"), " are wanted");
}

}  // namespace topolife::detail
