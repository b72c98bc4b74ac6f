// The cells of a world, where they are: those within a box, or all of them in another topology.

#include <topolife/arrays.hpp>
#include <topolife/moves.hpp>

#include "base/text/message.hpp"
#include "stores/bit_rows.hpp"
#include "stores/packed_store.hpp"
#include "stores/pointwise.hpp"
#include "stores/tree_moves.hpp"
#include "stores/tree_store.hpp"
#include "stores/values/value_store.hpp"
#include "topology/directions.hpp"
#include "world/moves/carrying.hpp"

namespace topolife::detail {
namespace {

bool can_hold_tree(const topology_data& topology) {
  return topology.lattice && is_all_unbounded(*topology.lattice) &&
         topology.lattice->dimensions() <= most_tree_dimensions;
}

/// The point with zeros for the coordinates that it lacks.
any_point padded(const any_point& p, std::size_t dimensions) {
  any_point longer = any_point::filled(dimensions);
  for (std::size_t axis = 0; axis < p.size(); ++axis) longer[axis] = p[axis];
  return longer;
}

/// The rows of a world, or the parts of them that are within a box, on a lattice that has those cells.
store_ptr copy_rows(const store& cells, const topology_ptr& target, const any_region& kept) {
  row_writer writer(target, cells.background(), std::min(cells.cells_held(), volume(kept)));
  const std::size_t dimensions = target->lattice->dimensions();
  const any_point rightward = lattice_map::translation(padded(kept.min, dimensions)).steps.front();
  read_rows(cells, [&](const any_point& start, std::size_t plane, bit_span bits) {
    any_point end = start;
    end[0] += static_cast<coordinate>(bits.count) - 1;
    const any_region inside = overlap({start, end}, kept);
    if (volume(inside) == 0) return;
    writer.add(padded(inside.min, dimensions), rightward, plane,
               bits.part(static_cast<std::size_t>(inside.min[0] - start[0]),
                         static_cast<std::size_t>(length_along(inside, 0))));
  });
  return std::move(writer).finish();
}

std::optional<any_cell> same_cell(const any_cell& cell) { return cell; }

/// Where only the cells that are asked for can be found.
store_ptr read_box(const world_data& source, const any_region& kept) {
  const state_type& type = source.cells->type();
  require_memory(volume(kept) * static_cast<double>(type.size), "the window");
  value_buffer states(type, static_cast<std::size_t>(volume(kept)));
  copy_values(source, type, states[0], states.size(), kept);
  return world_from_values(source.topology, type, states[0], states.size(), kept).cells;
}

store_ptr crop(const world_data& source, any_region kept) {
  const topology_ptr& topology = source.topology;
  const value_store* const values = source.cells->values();
  if (topology->lattice) kept = overlap(kept, with_whole_axes(*topology->lattice, kept));
  if (volume(kept) == 0) return world_from(topology, source.cells->type(), {}).cells;
  const bool is_sparse = is_listable(source) && background_of(source) == 0;
  if (source.cells->held_as<tree_store>() != nullptr ||
      (values == nullptr && is_listable(source) && !is_sparse && can_hold_tree(*topology))) {
    const auto mask = std::make_shared<const tree_store>(topology, tree_of_box(kept), 0, 2);
    return pointwise(source.cells, mask,
                     [](any_state state, any_state is_kept) { return is_kept != 0 ? state : any_state{0}; });
  }
  if (!is_sparse) return read_box(source, kept);
  if (topology->lattice && values == nullptr) return copy_rows(*source.cells, topology, kept);
  return pushed(*source.cells, topology, [&kept](const any_cell& cell) {
    return is_inside(kept, cell.coordinates()) ? std::optional(cell) : std::nullopt;
  });
}

/// The source fills the slice where the further coordinates are 0, and all else is empty.
store_ptr sample_slice(const world_data& source, const topology_ptr& target) {
  return pulled(source.cells, target, [dimensions = dimensions_of(*source.topology)](const any_cell& cell) {
    const any_point origin(cell.coordinates().first(dimensions));
    const bool is_in_slice = padded(origin, cell.coordinates().size()) == cell.get<any_point>();
    return is_in_slice ? std::optional<any_cell>(origin) : std::nullopt;
  });
}

/// The box around the live cells, if they can be copied as rows of bits from one lattice to another.
std::optional<any_region> box_of_bits(const world_data& source, const topology_data& target) {
  const bool has_rows = target.lattice && source.topology->lattice && source.cells->values() == nullptr;
  return has_rows ? bounds_of(source) : std::nullopt;
}

/// Onto a topology whose points have more coordinates.
store_ptr embed(const world_data& source, const topology_ptr& target) {
  if (!is_listable(source) || background_of(source) != 0) return sample_slice(source, target);
  const std::size_t dimensions = dimensions_of(*target);
  const std::optional<lattice>& grid = target->lattice;
  const std::optional<any_region> box = box_of_bits(source, *target);
  if (box && grid->contains(padded(box->min, dimensions)) && grid->contains(padded(box->max, dimensions))) {
    return copy_rows(*source.cells, target, *box);
  }
  return pushed(*source.cells, target,
                [dimensions](const any_cell& cell) { return any_cell(padded(cell.get<any_point>(), dimensions)); });
}

store_ptr rehouse(const world_data& source, const topology_ptr& target) {
  const std::size_t from = dimensions_of(*source.topology);
  const std::size_t to = dimensions_of(*target);
  if (from != 0 && from < to) return embed(source, target);
  if (to != 0 && to < from) fail("a world of ", from, " dimensions cannot be put onto a topology of ", to);
  if (source.topology->cell != nullptr && target->cell != nullptr && *source.topology->cell != *target->cell) {
    source.topology->require_cell_type(target->cell);
  }
  const std::optional<lattice>& grid = target->lattice;
  if (!is_listable(source) || (background_of(source) != 0 && !can_have_background(*target)))
    return pulled(source.cells, target, same_cell);
  if (const auto* const tree = source.cells->held_as<tree_store>(); tree != nullptr && can_hold_tree(*target)) {
    return std::make_shared<const tree_store>(target, tree->tree(), tree->background(), tree->states());
  }
  if (const auto* const packed = source.cells->held_as<packed_store>();
      packed != nullptr && grid && grid == source.topology->lattice) {
    return packed_store::sealing(target, clone_of(packed->bits()), 1 << packed->bits().size());
  }
  // Cell by cell, a cell that is not in the target is named in the error.
  const std::optional<any_region> box = box_of_bits(source, *target);
  if (!box || !grid->contains(box->min) || !grid->contains(box->max)) return pushed(*source.cells, target, same_cell);
  return copy_rows(*source.cells, target, *box);
}

}  // namespace

world_data crop_world(const world_data& source, const any_region& kept) {
  const std::size_t dimensions = dimensions_of(*source.topology);
  require_window(dimensions != 0 || source.topology->cell != nullptr ? require_points(*source.topology, "cropping")
                                                                     : kept.min.size(),
                 kept);
  return {source.topology, crop(source, kept), source.generation};
}

world_data world_onto(const world_data& source, const topology_ptr& topology) {
  return {topology, topology == source.topology ? source.cells : rehouse(source, topology), source.generation};
}

}  // namespace topolife::detail
