#pragma once

#include <topolife/io/files.hpp>
#include <topolife/pictures/scene.hpp>

#include <memory>

namespace server {

/// A world that the page can show.
struct board {
  topolife::document contents;
  /// The cells and the rule as the user last left them, before another space or rule took some away. The next change
  /// of space or rule starts from these, so that going there and back loses nothing.
  topolife::document original = contents;
  /// If the topology was read from a file: "graph", "digraph" or "mesh", and "edges" or "corners".
  topolife::notation from_file{};
  /// Off a lattice, the cells that are shown. The page knows each by its place here.
  std::shared_ptr<const topolife::pictures::scene> shown{};

  topolife::any_space topology() const { return contents.world.topology(); }

  /// How many of the original cells there is no room for.
  std::int64_t cells_left_out() const;

  /// The same space and rule, with cells that the user has drawn or let evolve. It says if any that were left out are
  /// now gone.
  board holding(const topolife::any_world& cells) const;
};

}  // namespace server
