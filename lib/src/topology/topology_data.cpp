#include <topolife/detail/message.hpp>
#include <topolife/detail/topology_data.hpp>

#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

#include <numeric>
#include <unordered_set>

namespace topolife::detail {
namespace {

/// The links of a numbered topology, backward: the readers of slot `s` are `slots[starts[s] .. starts[s + 1])`.
struct reversed_links {
  reservation memory;
  std::vector<std::size_t> starts;
  std::vector<std::uint32_t> slots;

  explicit reversed_links(const link_table& links) : starts(links.slots() + 1) {
    const auto for_each_link = [&links](const auto& visit) {
      for (std::size_t from = 0; from < links.slots(); ++from) {
        for (const link_table::step step : links.steps_from(from)) visit(from, link_table::follow(from, step));
      }
    };
    for_each_link([this](std::size_t /*from*/, std::size_t to) { ++starts[to]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    memory.grow_to(4.0 * static_cast<double>(starts.back() + (2 * starts.size())), "reversing the topology's links");
    slots.resize(starts.back());
    for_each_link([this](std::size_t from, std::size_t to) { slots[--starts[to]] = static_cast<std::uint32_t>(from); });
  }
};

cell_relation readers_in(std::shared_ptr<const numbering> numbers) {
  return [numbers = std::move(numbers), cache = std::make_shared<once<reversed_links>>()](const any_cell& cell,
                                                                                          std::vector<any_cell>& out) {
    const reversed_links& back = cache->get([&] { return reversed_links(*numbers->links()); });
    out.clear();
    if (const std::optional<std::size_t> slot = numbers->slot_of(cell)) {
      for (auto i = back.starts[*slot]; i < back.starts[*slot + 1]; ++i) out.push_back(numbers->cell_at(back.slots[i]));
    }
  };
}

}  // namespace

std::shared_ptr<topology_cache> make_topology_cache() { return std::make_shared<topology_cache>(); }

std::vector<any_cell> ball_around(const cell_relation& links, const any_cell& centre, std::int64_t radius) {
  std::vector<any_cell> cells{centre};
  std::unordered_set<any_cell> met{centre};
  std::vector<any_cell> around;
  for (std::size_t explored = 0; radius > 0 && explored < cells.size(); --radius) {
    for (const std::size_t end = cells.size(); explored < end; ++explored) {
      links(cells[explored], around);
      for (const any_cell& other : around) {
        if (met.insert(other).second) append_within_budget(cells, other, "the cells within the radius");
      }
    }
  }
  cells.erase(cells.begin());
  return cells;
}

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
  std::string ranges;
  for (const axis& along : lattice->axes()) {
    ranges += ranges.empty() ? "" : ", ";
    ranges += along.ends == gluing::unbounded ? "any" : concat(along.origin, "..", along.origin + along.length - 1);
  }
  fail(problem, ", whose cells are (", ranges, ")");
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
  neighbours = [cells, declared = declared_neighbours](const any_cell& centre, std::vector<any_cell>& out) {
    declared(centre, out);
    std::erase_if(out, [&cells](const any_cell& other) { return !cells->slot_of(other); });
  };
  if (origin && !contains(*origin)) origin.reset();
  for (std::size_t slot = 0; !origin && slot < cells->slots(); ++slot) {
    if (!cells->is_vacant(slot)) origin = cells->cell_at(slot);
  }
  if (origin) cell = &cell_access::type(*origin);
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
