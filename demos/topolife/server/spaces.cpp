#include "server/spaces.hpp"

#include <topolife/topologies.hpp>

#include "base/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace server {
namespace {

using namespace topolife;

bool is_kind(std::string_view kind, bool reads_file) {
  return std::ranges::any_of(named_topologies(), [&](const catalogue_entry& entry) {
    return entry.name == kind && entry.example.ends_with(":FILE") == reads_file;
  });
}

notation words_for(const any_space& topology) {
  return notation_of(topology, [](bool alive, int /*live*/) { return alive; });
}

std::optional<any_space> space_if_any(const std::string& topology, const std::string& neighbours) {
  try {
    return space_named(topology, neighbours);
  } catch (const error&) {
    return std::nullopt;
  }
}

}  // namespace

void vet(const notation& words) {
  // Even counting a vast stencil is slow, so its numbers are looked at first.
  constexpr std::size_t longest_name = 2000;
  const auto is_digit = [](char c, bool /*wanted*/) { return detail::is_digit(c); };
  if (words.neighbours.size() > longest_name || !std::ranges::search_n(words.neighbours, 3, true, is_digit).empty())
    throw error("the page allows a cell at most 1000 neighbours, and none further than 99 cells away");

  const std::string kind = detail::lower_case(words.topology.substr(0, words.topology.find(':')));
  if (!kind.empty() && !is_kind(kind, false))
    throw error("the page opens no files by name, and knows no such topology; paste a graph or a mesh in instead");
  if (kind != "geodesic" && kind != "penrose") return;
  const int most = kind == "geodesic" ? 63 : 9;
  if (detail::read_whole<int>(words.topology.substr(std::min(kind.size() + 1, words.topology.size()))) > most)
    throw error(fmt::format("the page takes a number from 0 to {} here", most));
}

void vet(const any_space& topology) {
  constexpr int most_neighbours = 1000;
  const std::optional<lattice>& grid = topology.lattice();
  if (!grid && topology.is_finite() && topology.cells().size() > most_outlines)
    throw error(fmt::format("off a grid, the page shows at most {} cells", most_outlines));
  if (grid && grid->stencil().size(grid->dimensions()) > most_neighbours)
    throw error(fmt::format("the page allows a cell at most {} neighbours", most_neighbours));
}

any_space space_named(const std::string& topology, const std::string& neighbours) {
  vet({topology, neighbours});
  any_space named = parse_setting({topology, neighbours}, without_files()).topology;
  vet(named);
  return named;
}

std::optional<any_space> space_near(const std::string& topology, const std::string& neighbours) {
  const std::optional<any_space> squares = space_if_any(topology, "moore");
  const std::optional<any_space> plane = space_if_any("infinite", neighbours);
  const bool is_flat_grid = squares && squares->lattice() && squares->lattice()->dimensions() == 2;
  if (!is_flat_grid || !plane) return space_if_any(topology, neighbours);

  const std::vector<axis>& axes = squares->lattice()->axes();
  const std::optional<std::string> size = detail::nearest_size(axes, plane->lattice()->stencil());
  if (!size) return std::nullopt;
  if (std::optional<any_space> exact = space_if_any(topology, neighbours)) return exact;
  const bool has_one_side = axes[0].ends == gluing::folded;
  return space_if_any(
      topology.substr(0, topology.find(':') + 1) + size->substr(0, has_one_side ? size->find('x') : size->size()),
      neighbours);
}

bool is_kind_of_file(std::string_view kind) { return is_kind(kind, true); }

any_space space_in_file(std::string_view kind, std::string_view neighbours, std::string_view file,
                        std::vector<std::string>& warnings) {
  using namespace topologies;
  std::istringstream in{std::string(file)};
  const edges_are direction = kind.ends_with("digraph") ? edges_are::directed : edges_are::undirected;
  const weights_are weights = kind.starts_with("weighted") ? weights_are::read : weights_are::ignored;
  any_space read = kind == "mesh" ? any_space(read_mesh(in, neighbours == "corners" ? across::corners : across::edges))
                                  : any_space(read_graph(in, direction, graph_format::automatic, warnings, weights));
  vet(read);
  return read;
}

std::string neighbours_of(const any_space& topology) {
  std::string name = words_for(topology).neighbours;
  if (!name.empty()) return name;
  return topology.lattice() ? "moore" : "edges";
}

std::string name_of(const any_space& topology) { return words_for(topology).topology; }

}  // namespace server
