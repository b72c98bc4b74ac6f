// Applies a motion to a world, in the way that suits the form it is held in.

#include <topolife/moves.hpp>

#include "base/text/message.hpp"
#include "layouts/folded_shift.hpp"
#include "stores/bit_rows.hpp"
#include "stores/packed_store.hpp"
#include "stores/tree_moves.hpp"
#include "stores/tree_store.hpp"
#include "topology/motions.hpp"
#include "world/moves/carrying.hpp"

namespace topolife::detail {
namespace {

[[noreturn]] void refuse_leaving(const any_cell& cell, const any_cell& image) {
  fail("the live cell ", cell, " would go to ", image, ", which is not in the topology");
}

std::optional<any_point> image_on(const lattice& grid, const motion& wanted, const any_point& cell) {
  const any_point image = wanted.map(cell);
  return wanted.follows_gluing || grid.contains(image) ? grid.resolve(image) : std::nullopt;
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
      const std::optional<any_point> first = image_on(grid_, wanted_, cell);
      if (!first) refuse_leaving(cell, wanted_.map(cell));
      ++cell[0];
      const bool has_more = place + 1 < bits.count && wanted_.map.is_affine();
      const any_point step = (has_more ? image_on(grid_, wanted_, cell).value_or(*first) : *first) - *first;
      const std::size_t count = std::min(bits.count - place, cells_in_line(*first, step));
      writer_.add(*first, step, plane, bits.part(place, count));
      place = bits.next_set(place + count);
    }
  }

  store_ptr finish() && { return std::move(writer_).finish(); }

 private:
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
  return pulled(source.cells, source.topology, [topology = source.topology, forward, back](const any_cell& cell) {
    const std::optional<any_point> origin = origin_of(topology->lattice, forward, back, cell.get<any_point>());
    return origin ? std::optional(any_cell(*origin)) : std::nullopt;
  });
}

store_ptr move_on_lattice(const world_data& source, const motion& wanted) {
  if (source.cells->values() != nullptr) {
    return pushed(*source.cells, source.topology, [&](const any_cell& cell) {
      const std::optional<any_point> image = image_on(*source.topology->lattice, wanted, cell.get<any_point>());
      if (!image) refuse_leaving(cell, wanted.map(cell.get<any_point>()));
      return any_cell(*image);
    });
  }
  row_mover mover(source, wanted);
  read_rows(*source.cells, std::ref(mover));
  return std::move(mover).finish();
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

  const store_ptr result = move_on_lattice(source, wanted);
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
  const auto image_of = [&](const any_cell& cell) {
    const any_cell image = map(cell);
    if (!source.topology->contains(image)) refuse_leaving(cell, image);
    return image;
  };
  return {source.topology, pushed(*source.cells, source.topology, image_of), source.generation};
}

}  // namespace topolife::detail
