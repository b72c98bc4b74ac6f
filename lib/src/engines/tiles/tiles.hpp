#pragma once

#include "engines/runner.hpp"

// The tiles engine has two ways to run.
namespace topolife::detail {

/// Under a rule that is as simple as Life.
estimate tiles_cost(const world_size& size);

/// Whether each tile can be stepped inside a border taken from the tiles that touch it.
bool suits_bordered_tiles(const lattice& grid);
runner_ptr start_bordered_tiles(const job& task);

runner_ptr start_clustered_tiles(const job& task);

}  // namespace topolife::detail
