#pragma once

#include <topolife/lattice.hpp>
#include <topolife/space.hpp>

#include "base/text/text.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace topolife::detail {

/// A tiling that has a name of its own and, for most, a suffix by which a rule string asks for it.
struct named_tiling {
  std::string_view name;
  std::string_view suffix;
  stencil neighbours;
};

const std::vector<named_tiling>& named_tilings();

stencil read_neighbours(std::string_view name);

/// Any stencil has a name, if only as lists of offsets.
std::string neighbours_name(const stencil& neighbours);

/// That last kind of name, for a stencil that is no ball.
std::string name_by_offsets(const stencil& neighbours);

/// The axes that a suffix such as ":T30,20" stands for, in Golly's coordinates.
std::vector<axis> read_golly_grid(std::string_view suffix);

/// The suffix for a grid of this shape, wherever its origin is; empty for the plane; nothing if Golly has no such grid.
std::optional<std::string> golly_suffix(const lattice& grid);

struct topology_request {
  std::string_view name;
  /// The name of the neighbours, or else the stencil that a rule implies, or else the default.
  std::string_view neighbours{};
  std::optional<stencil> implied{};
  /// For "infinite" with no dimension.
  std::size_t dimensions = 2;
  /// For a graph whose name does not say.
  std::string_view graph_format{};
  bool opens_files = true;
};

any_space read_topology(const topology_request& request, std::vector<std::string>& warnings);

/// Whether a name is that of a lattice, found without making the topology.
bool names_lattice(std::string_view name);

/// Empty if it has none.
std::string lattice_name(const lattice& grid);

/// The graph or the mesh that a name refers to, if it does.
std::optional<std::filesystem::path> file_named_by(std::string_view name);

/// The same name, with the path in it, if any, changed by `change`.
std::string with_path(const std::string& name,
                      const std::function<std::filesystem::path(const std::filesystem::path&)>& change);

}  // namespace topolife::detail
