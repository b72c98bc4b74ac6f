#pragma once

#include "engines/runner.hpp"
#include "stores/tile_set.hpp"

// The tiles engine has two ways to run.
namespace topolife::detail {

/// Its tiles can be read and changed between leaps. The background must be empty.
class open_runner : public runner {
 public:
  virtual const tile_set& tiles() const = 0;

  /// For each tile, something other than zero if it may have changed since the caller last set that to zero.
  virtual std::span<std::uint16_t> changed_slats() = 0;

  virtual void clear() = 0;

  /// Adds `offset` to each of the cells, where the world must be empty.
  virtual void add(std::span<const placed_state> cells, const any_point& offset) = 0;

  /// For a tile whose cells are too far from those that stay to affect them within a leap. Nothing need be woken.
  virtual void erase(std::size_t tile) = 0;
};

/// Under a rule that is as simple as Life.
estimate tiles_cost(const world_size& size);

/// Whether each tile can be stepped inside a border taken from the tiles that touch it.
bool suits_bordered_tiles(const lattice& grid);
std::unique_ptr<open_runner> start_bordered_tiles(const job& task);

runner_ptr start_clustered_tiles(const job& task);

/// Null unless the rule has a graph, and the tiles are best bordered.
std::unique_ptr<open_runner> start_open_tiles(const job& task);

}  // namespace topolife::detail
