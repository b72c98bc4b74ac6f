#include "server/replies.hpp"

#include <topolife/core.hpp>
#include <topolife/search.hpp>
#include <topolife/topologies/tilings.hpp>

#include "rule_palette.hpp"
#include "server/changes.hpp"
#include "server/downloads.hpp"
#include "server/fillings.hpp"
#include "server/spaces.hpp"
#include "topology/geometry.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace server {
namespace {

using namespace topolife;

std::string bytes_in_window(const any_world& w, const any_region& window, coordinate side) {
  constexpr double most_blocks = 1 << 23;
  detail::require_window(w.topology().lattice()->dimensions(), window);
  any_point block = any_point::filled(window.min.size(), 1);
  double blocks = 1;
  for (std::size_t axis = 0; axis < block.size(); ++axis) {
    if (axis < 2) block[axis] = std::max<coordinate>(side, 1);
    blocks *= std::ceil(static_cast<double>(detail::length_along(window, axis)) / static_cast<double>(block[axis]));
  }
  if (blocks > most_blocks) throw error("that is more than the page can show at once");

  std::vector<any_state> bytes(side > 1 ? 0 : static_cast<std::size_t>(blocks));
  if (side > 1) {
    // Rounded up, so that a lone cell shows.
    for (const double share : pictures::densities(w, window, block))
      bytes.push_back(static_cast<any_state>(std::ceil(255 * std::sqrt(std::min(share, 1.0)))));
  } else {
    copy_states(w, bytes, window);
  }
  return {bytes.begin(), bytes.end()};
}

json corners_of(const polygon& outline) {
  json corners = json::array();
  for (const vertex& corner : outline) corners.push_back({corner.x, corner.y, corner.z});
  return corners;
}

json json_of_scene(const pictures::scene& shown) {
  json outlines = json::array();
  for (const polygon& outline : shown.outlines) outlines.push_back(corners_of(outline));
  return {{"outlines", outlines}, {"links", shown.links}, {"isSolid", shown.is_solid}};
}

/// The outlines of one period of cells, and how far away on the page the next period is along each axis.
json json_of_tiling(const stencil& tiling) {
  // Outlines may alternate even where links do not.
  const point<2> period{std::lcm(tiling.period(0), 2), std::lcm(tiling.period(1), 2)};
  json outlines = json::array();
  detail::for_each_point(detail::box_of_size(period), [&](const any_point& cell) {
    outlines.push_back(corners_of(tiling.outline(point<2>(cell))));
  });
  const auto distance_to = [&tiling](point<2> cell) -> json {
    const vertex here = tiling.outline({0, 0}).front();
    const vertex there = tiling.outline(cell).front();
    return {there.x - here.x, there.y - here.y};
  };
  return {{"period", json_of(period)},
          {"outlines", outlines},
          {"repeats", {distance_to({period[0], 0}), distance_to({0, period[1]})}}};
}

json json_of_lattice(const lattice& grid) {
  json axes = json::array();
  for (const axis& along : grid.axes()) {
    const bool is_glued = along.ends == gluing::wrapped || along.ends == gluing::folded;
    axes.push_back({{"origin", along.origin}, {"length", along.length}, {"isGlued", is_glued}});
  }
  const bool is_tiled = grid.dimensions() == 2 && grid.stencil().is_tiling();
  return {{"axes", axes}, {"tiling", is_tiled ? json_of_tiling(grid.stencil()) : json()}};
}

json lengths_of(const any_space& topology) {
  json lengths = json::array();
  if (!topology.lattice()) return lengths;
  for (const axis& along : topology.lattice()->axes()) lengths.push_back(along.length);
  return lengths;
}

bool can_have(const board& table, const std::string& neighbours) {
  if (table.topology().lattice()) return space_near(name_of(table.topology()), neighbours).has_value();
  const bool has_corners = table.from_file.topology == "mesh" || name_of(table.topology()).starts_with("penrose");
  return neighbours == "edges" || (has_corners && neighbours == "corners");
}

/// Those of the cells that are shown, as the page knows them.
json places_of(const board& table, std::span<const any_cell> cells) {
  json places = json::array();
  for (const any_cell& cell : cells) {
    if (!table.shown) {
      places.push_back(json_of(cell.get<any_point>()));
    } else if (const auto found = std::ranges::find(table.shown->cells, cell); found != table.shown->cells.end()) {
      places.push_back(json::array({found - table.shown->cells.begin()}));
    }
  }
  return places;
}

}  // namespace

answer catalogue() {
  json lists;
  for (const catalogue_entry& rule : named_rules())
    lists["rules"].push_back({{"name", rule.name}, {"example", rule.example}});
  for (const catalogue_entry& pattern : named_patterns()) lists["patterns"].push_back(pattern.name);
  for (const auto& [figure, common] : topologies::tiling_names())
    lists["tilings"].push_back({{"figure", figure}, {"common", common}});
  return {lists};
}

answer frame_of(const board& table, const question& asked) {
  const auto& [w, rule, about, warnings] = table.contents;
  const any_space topology = w.topology();
  const bool is_named = table.from_file.topology.empty();
  std::vector<std::string> palette;
  for (const auto [red, green, blue] : palette_of(rule))
    palette.push_back(fmt::format("#{:02x}{:02x}{:02x}", red, green, blue));
  const std::optional<any_region> live = topology.lattice() ? bounds(w) : std::nullopt;

  answer frame{{{"generation", std::to_string(w.generation())},
                {"population", std::to_string(population(w))},
                {"engine", to_string(last_engine(w) ? *last_engine(w) : choose_engine(w, rule).engine)},
                {"topology", is_named ? name_of(topology) : table.from_file.topology},
                {"neighbours", is_named ? neighbours_of(topology) : table.from_file.neighbours},
                {"rule", notation_of(topology, rule).rule},
                {"palette", palette},
                {"bounds", live ? json_of(*live) : json()},
                {"lengths", lengths_of(topology)},
                {"takesShips", takes_ships(topology)},
                {"formats", formats_for(w, rule.states())},
                {"name", about.name},
                {"author", about.author},
                {"comments", about.comments},
                {"warnings", warnings}}};
  if (table.shown) {
    const auto states = states_of(w, table.shown->cells);
    frame.bytes.assign(states.begin(), states.end());
  } else if (const json window = asked.fields.value("window", json()); !window.is_null()) {
    frame.bytes = bytes_in_window(w, region_from(window), window.at("block"));
  }
  return frame;
}

answer shape_of(const board& table, const question& asked) {
  const any_space topology = table.topology();
  const bool has_surface = pictures::has_surface(topology) && topology.cells().size() <= most_outlines;
  std::vector<std::string> offered = asked.fields.at("offered");
  std::erase_if(offered, [&table](const std::string& neighbours) { return !can_have(table, neighbours); });

  json shape{{"hasSurface", has_surface}, {"offered", offered}, {"lattice", nullptr}, {"scene", nullptr}};
  if (topology.lattice()) shape["lattice"] = json_of_lattice(*topology.lattice());
  if (table.shown) shape["scene"] = json_of_scene(*table.shown);
  if (has_surface && asked.fields.value("surface", false))
    shape["scene"] = json_of_scene(pictures::scene_of(any_world(topology), {.as_surface = true}));
  return {shape};
}

answer cell_of_board(const board& table, const question& asked) {
  const any_space topology = table.topology();
  json place = asked.fields.at("place");
  if (const std::optional<lattice>& grid = topology.lattice(); grid && place.size() == grid->dimensions()) {
    if (const std::optional<any_point> glued = grid->resolve(point_from(place))) place = json_of(*glued);
  }
  const std::optional<any_cell> cell = cell_from(table, place);
  if (!cell) return {{{"place", nullptr}}};
  const auto around = topology(*cell);
  return {{{"place", place},
           {"name", to_string(*cell)},
           {"state", table.contents.world(*cell)},
           {"neighbours", places_of(table, std::vector(around.begin(), around.end()))}}};
}

answer objects_of(const board& table, const std::stop_token& stop) {
  const std::optional<search::settlement> settled =
      search::settle(table.contents.world, table.contents.rule, {.stop = stop});
  if (stop.stop_requested()) throw error("it did not settle within 10 seconds; the command can go further");
  if (!settled) throw error("it was still changing after 100000 generations, or grew past 50000 cells");
  json objects = json::array();
  for (const search::object& one : settled->objects) {
    const any_cell first = live_cells(one.world)[0];
    objects.push_back(
        {{"code", one.code}, {"period", one.period}, {"moves", one.moves}, {"at", places_of(table, {&first, 1})}});
  }
  return {{{"generation", std::to_string(settled->generation)}, {"objects", objects}}};
}

}  // namespace server
