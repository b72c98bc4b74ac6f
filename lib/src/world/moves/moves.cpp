// Applies a motion to a world, in the way that suits the form it is held in.

#include <topolife/moves.hpp>

#include "base/text/message.hpp"
#include "engines/light_cone/lazy_store.hpp"
#include "layouts/folded_shift.hpp"
#include "stores/bit_rows.hpp"
#include "stores/packed_store.hpp"
#include "stores/tree_moves.hpp"
#include "stores/tree_store.hpp"
#include "topology/motions.hpp"

namespace topolife::detail {
namespace {

[[noreturn]] void refuse_leaving(const any_cell& cell, const any_cell& image) {
  fail("the live cell ", cell, " would go to ", image, ", which is not in the topology");
}

/// Moves rows of bits. The images of a row's cells lie in a straight line, until they meet a seam.
class row_mover {
 public:
  row_mover(const world_data& source, const motion& wanted)
      : grid_(*source.topology->lattice),
        wanted_(wanted),
        writer_(source.topology, background_of(source), source.cells->cells_held()) {}

  void operator()(const any_point& start, std::size_t plane, bit_span bits) {
    any_point cell = start;
    for (std::size_t place = bits.next_set(0); place < bits.count;) {
      cell[0] = start[0] + static_cast<coordinate>(place);
      const std::optional<any_point> first = image_of(cell);
      if (!first) refuse_leaving(cell, wanted_.map(cell));
      ++cell[0];
      const bool has_more = place + 1 < bits.count && wanted_.map.is_affine();
      const any_point step = (has_more ? image_of(cell).value_or(*first) : *first) - *first;
      const std::size_t count = std::min(bits.count - place, cells_in_line(*first, step));
      writer_.add(*first, step, plane, bits.part(place, count));
      place = bits.next_set(place + count);
    }
  }

  store_ptr finish() && { return std::move(writer_).finish(); }

 private:
  std::optional<any_point> image_of(const any_point& cell) const {
    const any_point image = wanted_.map(cell);
    return wanted_.follows_gluing || grid_.contains(image) ? grid_.resolve(image) : std::nullopt;
  }

  /// How many of `first`, `first + step`, ... come before an edge.
  std::size_t cells_in_line(const any_point& first, const any_point& step) const {
    coordinate most = coordinate_limit;
    for (std::size_t number = 0; number < step.size(); ++number) {
      if (step[number] == 0) continue;
      const axis& along = grid_.axes()[number];
      const bool has_ends = along.ends != gluing::unbounded;
      const coordinate lowest = has_ends ? along.origin : 1 - coordinate_limit;
      const coordinate highest = (has_ends ? along.origin + along.length : coordinate_limit) - 1;
      const coordinate last = step[number] > 0 ? highest : lowest;
      most = std::min({most, coordinate_limit - 1, (last - first[number]) / step[number]});
    }
    return most == coordinate_limit ? 1 : static_cast<std::size_t>(most) + 1;
  }

  const lattice& grid_;
  const motion& wanted_;
  row_writer writer_;
};

/// Null unless the world is folded, its gluing is plain, and no live cell would leave it.
store_ptr shift_folded(const store& cells, const any_point& by) {
  const auto* const packed = cells.held_as<packed_store>();
  const topology_ptr& topology = cells.topology();
  const folded_layout* const folded = packed != nullptr ? as_folded(*packed->places()) : nullptr;
  if (folded == nullptr || !is_plain(*topology->lattice)) return nullptr;

  planes bits;
  for (const plane& one : packed->bits()) bits.push_back(shifted_plane(*folded, one, by));
  store_ptr result = packed_store::sealing(topology, std::move(bits), 1 << packed->bits().size());
  return !has_open_edge(*topology->lattice) || result->population() == cells.population() ? result : nullptr;
}

store_ptr move_tree(const tree_store& cells, const lattice_map& map) {
  // The map throws if a cell would go out of range.
  if (const std::optional<any_region> box = cells.bounds())
    std::ranges::for_each(std::array{box->min, box->max}, std::cref(map));
  return std::make_shared<const tree_store>(cells.topology(), moved_tree(cells.tree(), map), cells.background(),
                                            cells.states());
}

/// The cell that a motion brings to each of some cells. A seam that mirrors also mirrors the way back.
std::optional<any_point> origin_of(const std::optional<lattice>& grid, const motion& forward, const motion& back,
                                   const any_point& cell) {
  if (!grid) return back.map(cell);
  const std::size_t reversals = is_plain(*grid) || !forward.map.is_translation() ? 1 : std::size_t{1} << cell.size();
  for (std::size_t reversed = 0; reversed < reversals; ++reversed) {
    any_point way = back.map(cell) - cell;
    for (std::size_t axis = 0; axis < way.size(); ++axis) way[axis] *= (reversed >> axis & 1) != 0 ? -1 : 1;
    std::optional<any_point> found = grid->resolve(cell + way);
    if (found && grid->resolve(forward.map(*found)) == cell) return found;
  }
  return std::nullopt;
}

store_ptr move_endless(const world_data& source, const motion& forward, const motion& back) {
  const std::optional<lattice>& grid = source.topology->lattice;
  // Its live cells cannot be listed, so no cell at all may leave. One will, if any does, from a corner.
  if (const any_region box = grid ? with_whole_axes(*grid, box_of_size(forward.map.period)) : any_region{}; grid) {
    const any_point far =
        with_whole_axes(*grid, box_at(any_point::filled(box.min.size(), 1 << 30), forward.map.period)).max;
    for (const any_point& corner : {box.min, box.max, far}) {
      const any_point image = forward.map(corner);
      if (!(forward.follows_gluing ? grid->resolve(image).has_value() : grid->contains(image)))
        refuse_leaving(corner, image);
    }
  }
  return lazy_store::derived(source.topology, [cells = source.cells, forward, back](std::span<const any_cell> wanted) {
    budgeted_vector<any_cell> origins("the light cone");
    for (const any_cell& cell : wanted) {
      const std::optional<any_point> found =
          origin_of(cells->topology()->lattice, forward, back, cell.get<any_point>());
      origins.push_back(found ? any_cell(*found) : any_cell());
    }
    return cells->at_any(origins);
  });
}

/// `way_back` is wanted only for an endless world.
world_data apply_motion(const world_data& source, const motion& wanted, const std::function<motion()>& way_back) {
  if (!is_listable(source)) return {source.topology, move_endless(source, wanted, way_back()), source.generation};
  if (!source.topology->lattice) {
    return carry_world(source, [&wanted](const any_cell& cell) { return any_cell(wanted.map(cell.get<any_point>())); });
  }
  if (const auto* const tree = source.cells->held_as<tree_store>(); tree != nullptr && suits_tree_motion(wanted.map)) {
    return {source.topology, move_tree(*tree, wanted.map), source.generation};
  }

  if (store_ptr shifted =
          wanted.map.is_translation() ? shift_folded(*source.cells, wanted.map.images.front()) : nullptr) {
    return {source.topology, std::move(shifted), source.generation};
  }

  row_mover mover(source, wanted);
  read_rows(*source.cells, std::ref(mover));
  const store_ptr result = std::move(mover).finish();
  if (!is_plain(*source.topology->lattice) && result->population() != population_of(source)) {
    fail("two live cells would land on one, where the gluing folds the grid");
  }
  return {source.topology, result, source.generation};
}

}  // namespace

world_data move_world(const world_data& source, const any_point& by) {
  return apply_motion(source, moving(*source.topology, by), [&] { return moving(*source.topology, -by); });
}

world_data turn_world(const world_data& source, int turns, std::optional<plane_of_turn> axes) {
  constexpr int whole_turns = 12;
  return apply_motion(source, turning(*source.topology, turns, axes),
                      [&] { return turning(*source.topology, -(turns % whole_turns), axes); });
}

world_data mirror_world(const world_data& source, std::size_t axis) {
  const auto mirror = [&] { return mirroring(*source.topology, axis); };
  return apply_motion(source, mirror(), mirror);
}

world_data carry_world(const world_data& source, const std::function<any_cell(const any_cell&)>& map) {
  placed_states cells("the list of cells");
  for_each_live(source, [&](const any_cell& cell, any_state state) {
    cells.push_back({map(cell), state});
    if (!source.topology->contains(cells.back().cell)) refuse_leaving(cell, cells.back().cell);
  });
  return with_generation(world_from(source.topology, cells, background_of(source)), source.generation);
}

}  // namespace topolife::detail
