// What the writers have in common.
#include <topolife/display.hpp>

#include "base/threads/interruption.hpp"
#include "patterns/formats.hpp"
#include "stores/store.hpp"

namespace topolife::detail {
namespace {

/// A line is the first row of a plane.
any_point in_file(std::span<const coordinate> cell, const pattern_header& header, std::size_t dimensions) {
  any_point p = any_point::filled(dimensions);
  for (std::size_t axis = 0; axis < cell.size(); ++axis)
    p[axis] = cell[axis] - (header.offset ? (*header.offset)[axis] : 0);
  return p;
}

}  // namespace

std::optional<any_region> bounds_in_file(const world_data& world, const pattern_header& header, std::size_t dimensions,
                                         std::string_view format) {
  const std::optional<lattice>& grid = world.topology->lattice;
  if (!grid) fail(format, " holds only lattices; coords holds any world");
  if (grid->dimensions() > dimensions || (dimensions == 3 && grid->dimensions() != 3)) {
    fail(format, " holds ", dimensions, " dimensions, and this world has ", grid->dimensions(),
         "; coords holds any number");
  }
  const std::optional<any_region> box = bounds_of(world);
  if (!box) return std::nullopt;
  return any_region{in_file(box->min, header, dimensions), in_file(box->max, header, dimensions)};
}

void for_each_run_in_file(const world_data& world, const pattern_header& header, std::size_t dimensions,
                          const run_visitor& visit) {
  any_point start = any_point::filled(dimensions);
  any_point after = start;
  any_state held = 0;
  const auto flush = [&] {
    heed_interruption();
    if (held != 0) visit({start, after[0] - start[0], held, 0});
  };
  for_each_live(world, [&](const any_cell& cell, any_state state) {
    const any_point p = in_file(cell.coordinates(), header, dimensions);
    if (state != held || !std::ranges::equal(p, after)) {
      flush();
      start = after = p;
      held = state;
    }
    ++after[0];
  });
  flush();
}

bool has_many_states(const world_data& world) { return world.cells->state_beyond(2).has_value(); }

void write_pattern(const world_data& world, const pattern_header& header, file_format format, const text_sink& out) {
  switch (format) {
    case file_format::text: return out(topolife::display(access::face<any_world>(world)) + '\n');
    case file_format::coords: return write_coords(world, header, out);
    case file_format::rle: return write_rle(world, header, false, out);
    case file_format::rle3: return write_rle(world, header, true, out);
    case file_format::cells: return write_plaintext(world, header, out);
    case file_format::npy: return write_npy(world, array_type_of<any_state>(), out);
    case file_format::macrocell: return write_macrocell(world, header, out);
  }
}

}  // namespace topolife::detail
