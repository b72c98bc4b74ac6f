#include <topolife/rules/notation.hpp>
#include <topolife/topologies/stencils.hpp>

#include "base/text.hpp"
#include "notation/topology_string.hpp"

#include <array>

namespace topolife {
namespace detail {
namespace {

constexpr std::array<std::pair<std::string_view, ball_stencil>, 3> balls{
    {{"moore", topologies::moore}, {"von-neumann", topologies::von_neumann}, {"circular", topologies::circular}}};

constexpr std::array<std::pair<std::string_view, tiling_stencil>, 4> tilings{
    {{"hex", topologies::hexagonal},
     {"hex-rows", topologies::hexagonal_rows},
     {"triangle", topologies::triangular},
     {"triangle-edges", topologies::triangular_edges}}};

stencil read_offsets(std::string_view list) {
  std::vector<any_point> offsets;
  for (const std::string_view offset : words_of(list, "/")) {
    std::vector<coordinate> values;
    for (const std::string_view value : split(offset, ",")) values.push_back(read_whole<int>(value));
    offsets.emplace_back(values);
  }
  return stencil::listed(std::move(offsets));
}

}  // namespace

stencil read_neighbours(std::string_view name) {
  return naming_errors("cannot read the neighbours " + quote(name), [name]() -> stencil {
    const std::string kind = lower_case(name.substr(0, name.find(':')));
    const std::string_view argument = name.substr(std::min(kind.size() + 1, name.size()));
    for (const auto& [known, ball] : balls) {
      if (kind == known) return ball(kind.size() == name.size() ? 1 : read_whole<int>(argument));
    }
    for (const auto& [known, tiling] : tilings) {
      if (kind == known && kind.size() == name.size()) return tiling;
    }
    if (kind == "offsets") return read_offsets(argument);
    fail("a lattice takes moore, von-neumann or circular, each with an optional :RADIUS; hex, hex-rows, triangle, ",
         "triangle-edges; or offsets:X,Y/X,Y/...");
  });
}

std::string neighbours_name(const stencil& neighbours) {
  for (const auto& [name, ball] : balls) {
    if (neighbours.measure() == ball.measure)
      return concat(name, neighbours.reach(0) == 1 ? "" : concat(':', neighbours.reach(0)));
  }
  for (const auto& [name, tiling] : tilings) {
    if (neighbours == tiling) return std::string(name);
  }
  if (neighbours.has_parity()) return {};
  std::string list;
  for (const any_point& offset : neighbours.offsets(neighbours.dimensions())) {
    for (const coordinate value : offset) list += concat(value, ',');
    list.back() = '/';
  }
  return "offsets:" + list.substr(0, list.size() - 1);
}

}  // namespace detail

std::vector<catalogue_entry> named_neighbours() {
  return {
      {"moore", "moore:2", "the surrounding cube, of radius 1 unless given (the default)"},
      {"von-neumann", "von-neumann", "steps along the axes; also with a radius"},
      {"circular", "circular:5", "the cells nearer than the radius and a half"},
      {"hex", "hex", "hexagons in axial coordinates, as in Golly"},
      {"hex-rows", "hex-rows", "hexagons with odd rows set half a cell to the right"},
      {"triangle", "triangle", "triangles, with the 12 that share a corner"},
      {"triangle-edges", "triangle-edges", "triangles, with the 3 that share an edge"},
      {"offsets", "offsets:1,2/-1,-2", "any list of offsets"},
      {"edges", "edges", "for meshes and Penrose tiles: faces that share an edge (the default)"},
      {"corners", "corners", "for meshes and Penrose tiles: faces that share a corner"},
  };
}

}  // namespace topolife
