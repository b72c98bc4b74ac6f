#include <topolife/io/notation.hpp>
#include <topolife/topologies/stencils.hpp>
#include <topolife/topologies/tilings.hpp>

#include "base/text/text.hpp"
#include "notation/topology_string.hpp"
#include "notation/wide_neighbours.hpp"
#include "topology/geometry.hpp"

#include <array>

namespace topolife {
namespace detail {
namespace {

constexpr std::array<std::pair<std::string_view, ball_stencil>, 3> balls{
    {{"moore", topologies::moore}, {"von-neumann", topologies::von_neumann}, {"circular", topologies::circular}}};

any_point read_numbers(std::string_view text, std::string_view separators) {
  std::vector<coordinate> values;
  for (const std::string_view value : split(text, separators)) values.push_back(read_whole<int>(value));
  return any_point(values);
}

/// "1,0*0.5/0,1": a weight follows a star.
std::vector<weighted_link<any_point>> read_offsets(std::string_view list) {
  std::vector<weighted_link<any_point>> offsets;
  for (const std::string_view item : words_of(list, "/")) {
    const std::size_t star = item.find('*');
    const std::optional<double> weight = star == std::string_view::npos ? 1 : parse_real(item.substr(star + 1));
    if (!weight) fail(quote(item.substr(star + 1)), " stands where a weight should");
    offsets.push_back({read_numbers(item.substr(0, star), ","), *weight});
  }
  return offsets;
}

stencil read_listed(std::string_view list) {
  const std::vector<weighted_link<any_point>> links = read_offsets(list);
  std::vector<any_point> offsets(links.size());
  std::ranges::transform(links, offsets.begin(), &weighted_link<any_point>::cell);
  stencil plain = stencil::listed(std::move(offsets));
  if (links.empty()) return plain;
  auto next = links.begin();
  return weighted_stencil(plain, 0,
                          [&next](const any_point& /*cell*/, const any_point& /*offset*/) { return next++->weight; });
}

/// "2x1:1,0/0,1:-1,0": the period, and then the offsets at each of its points.
stencil read_repeating(std::string_view text) {
  const std::vector<std::string_view> fields = split(text, ":");
  std::vector<std::vector<weighted_link<any_point>>> lists(fields.size() - 1);
  std::ranges::transform(std::span(fields).subspan(1), lists.begin(), read_offsets);
  return stencil::repeating_with_weights(read_numbers(fields.front(), "xX"), lists);
}

std::string spell_offsets(const stencil& neighbours, std::size_t of_class) {
  const std::span<const double> weights = neighbours.weights_of_class(of_class);
  std::size_t place = 0;
  return joined(neighbours.offsets_of_class(neighbours.dimensions(), of_class), "/", [&](const any_point& offset) {
    const double weight = weights.empty() ? 1 : weights[place++];
    return joined(offset, ",") + (weight == 1 ? "" : concat('*', weight));
  });
}

}  // namespace

const std::vector<named_tiling>& named_tilings() {
  static const std::vector<named_tiling> all{{"hex", "H", topologies::hexagonal},
                                             {"hex-rows", "", topologies::hexagonal_rows},
                                             {"hex-tripod", "HT", hexagons_by_tripod()},
                                             {"triangle", "L", topologies::triangular},
                                             {"triangle-edges", "LE", topologies::triangular_edges},
                                             {"triangle-vertices", "LV", triangles_with(false, true, true)},
                                             {"triangle-inner", "LI", triangles_with(true, true, false)},
                                             {"triangle-outer", "LO", triangles_with(false, false, true)},
                                             {"triangle-biohazard", "LB", triangles_with(true, false, true)},
                                             {"triangle-radiation", "LR", triangles_with(false, true, false)}};
  return all;
}

stencil read_neighbours(std::string_view name) {
  return naming_errors("cannot read the neighbours " + quote(name), [name]() -> stencil {
    const std::string kind = lower_case(name.substr(0, name.find(':')));
    const std::string_view argument = name.substr(std::min(kind.size() + 1, name.size()));
    for (const auto& [known, ball] : balls) {
      if (kind == known) return ball(kind.size() == name.size() ? 1 : read_whole<int>(argument));
    }
    for (const auto& [known, suffix, tiling] : named_tilings()) {
      if (kind == known && kind.size() == name.size()) return tiling;
    }
    if (kind == "offsets") return read_listed(argument);
    if (kind == "hrot") return read_wide_stencil(argument);
    if (kind == "periodic") return read_repeating(argument);
    const bool by_corners = lower_case(argument) == "corners";
    if (std::optional<stencil> found =
            find_tiling(kind, by_corners ? topologies::across::corners : topologies::across::edges)) {
      if (by_corners || kind.size() == name.size() || lower_case(argument) == "edges") return *std::move(found);
      fail("a tiling's neighbours are across :edges or :corners");
    }
    fail("a lattice takes moore, von-neumann or circular, each with an optional :RADIUS; hex, hex-rows, triangle, ",
         "triangle-edges; a uniform tiling or its dual, such as 3.6.3.6, V3.3.4.3.4 or kagome; or offsets:X,Y/X,Y/...");
  });
}

std::string neighbours_name(const stencil& neighbours) {
  for (const auto& [name, ball] : balls) {
    if (neighbours.measure() == ball.measure)
      return concat(name, neighbours.reach(0) == 1 ? "" : concat(':', neighbours.reach(0)));
  }
  if (neighbours.name().starts_with("hrot:")) return neighbours.name();
  for (const auto& [name, suffix, tiling] : named_tilings()) {
    if (neighbours == tiling) return std::string(name);
  }
  std::string_view figure = neighbours.name();
  const bool by_corners = figure.ends_with(":corners");
  figure = figure.substr(0, figure.find(':'));
  if (find_tiling(figure, by_corners ? topologies::across::corners : topologies::across::edges) == neighbours)
    return neighbours.name();

  const std::size_t dimensions = neighbours.dimensions();
  if (neighbours.classes() == 1) return "offsets:" + spell_offsets(neighbours, 0);

  const any_point period = period_of(neighbours, dimensions);
  std::string name = "periodic:" + joined(period, "x");
  for_each_point(box_of_size(period),
                 [&](const any_point& cell) { name += ':' + spell_offsets(neighbours, neighbours.class_of(cell)); });
  return name;
}

}  // namespace detail

std::vector<catalogue_entry> named_neighbours() {
  static const std::vector<topologies::tiling_name> tilings = topologies::tiling_names();
  std::vector<catalogue_entry> entries{
      {"moore", "moore:2", "the surrounding cube, of radius 1 unless given (the default)"},
      {"von-neumann", "von-neumann", "steps along the axes; also with a radius"},
      {"circular", "circular:5", "the cells nearer than the radius and a half"},
      {"hex", "hex", "hexagons in axial coordinates, as in Golly"},
      {"hex-rows", "hex-rows", "hexagons with odd rows set half a cell to the right"},
      {"triangle", "triangle", "triangles, with the 12 that share a corner"},
      {"triangle-edges", "triangle-edges", "triangles, with the 3 that share an edge"},
      {"triangle-vertices", "triangle-vertices",
       "the 9 that share only a corner; also -inner, -outer, -biohazard, -radiation"},
      {"hex-tripod", "hex-tripod", "hexagons that read north, west and south-east"},
      {"hrot", "hrot:2,+", "a radius, and what follows the N in one of Golly's HROT rules"},
      {"offsets", "offsets:1,2/-1,-2", "any list of offsets; 1,2*0.5 has a weight"},
      {"periodic", "periodic:2x1:1,0/0,1/0,-1:-1,0", "a period, then the offsets at each of its cells"},
      {"edges", "edges", "for meshes and Penrose tiles: faces that share an edge (the default)"},
      {"corners", "corners", "for meshes and Penrose tiles: faces that share a corner"},
  };
  for (const auto& [figure, common] : tilings)
    entries.push_back({common, figure, "a tiling's faces, across edges; add :corners for corners"});
  return entries;
}

}  // namespace topolife
