#pragma once

#include <topolife/stencil.hpp>
#include <topolife/topologies/mesh.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace topolife {
namespace topologies {

/// The faces of a uniform tiling or of its dual, by vertex figure or common name: "3.6.3.6", "V3.3.4.3.4", "kagome".
/// Throws an error that lists the names.
stencil tiling(std::string_view name, across shared = across::edges);

struct tiling_name {
  std::string figure;
  std::string_view common;
};

/// The 11 uniform tilings, and the 8 duals that are not among them.
std::vector<tiling_name> tiling_names();

}  // namespace topologies

namespace detail {
/// Nothing if there is no tiling of that name.
std::optional<stencil> find_tiling(std::string_view name, topologies::across shared);
}  // namespace detail
}  // namespace topolife
