#pragma once

#include <topolife/pictures/scene.hpp>
#include <topolife/rules/files.hpp>

#include "server/form.hpp"

namespace server {

/// The most cells that the page is asked to draw.
inline constexpr std::size_t most_cells = 40'000;

/// One page's world, and the cells of it that the page shows.
struct board {
  topolife::document contents;
  /// How many cells to show along an axis that has no ends.
  topolife::any_point span{};
  topolife::pictures::scene shown{};

  /// Settles which cells are shown: on an endless topology, those about the live ones.
  void lay_out(bool as_surface);
};

/// An empty world from the fields `topology`, `size`, `neighbours` and `rule`. A graph or a mesh is in the body.
board make_board(const form& sent);

/// The pattern in the body: on the topology that it states, or else on the present one if it fits, or else by itself.
board open_board(const form& sent, const board& present);

/// The same cells under another rule.
topolife::document with_rule(const topolife::document& present, const std::string& rule);

}  // namespace server
