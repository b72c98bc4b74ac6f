#pragma once

#include <topolife/detail/tiled_run.hpp>

#include "habitat.hpp"
#include "shape_table.hpp"

namespace topolife::detail {

/// The ships that have been met on an endless lattice, in each of their phases.
class fleet {
 public:
  struct ship {
    /// For one period.
    std::vector<cell_list> phases;
    any_point shift;
    /// The box round all of those.
    any_region range;
  };

  /// Some cells are the ship's `phase`, with `offset` added.
  struct sighting {
    std::shared_ptr<const ship> kind;
    std::int64_t phase;
    any_point offset;
  };

  explicit fleet(const habitat& home) : home_(home) {}

  void add(const orbit& path);
  std::optional<sighting> recognise(const cell_list& cells, std::int64_t generation) const;

  /// The most cells that any has.
  std::int64_t largest() const { return largest_; }

 private:
  const habitat& home_;
  shape_table<sighting> known_;
  std::int64_t largest_ = 0;
  std::size_t cells_remembered_ = 0;
};

/// Runs worlds without the ships that have left them. `middle` is added to each cell, so that a small world at the
/// origin starts in one tile.
std::unique_ptr<stride_run> make_run_with_flights(const habitat& home, const fleet& ships,
                                                  std::unique_ptr<tiled_run> tiles, const any_point& middle);

}  // namespace topolife::detail
