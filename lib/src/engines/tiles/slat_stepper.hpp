#pragma once

#include "engines/tiles/block_stepper.hpp"
#include "engines/tiles/linked_tiles.hpp"
#include "engines/tiles/tile_list.hpp"
#include "engines/tiles/tile_rows.hpp"

namespace topolife::detail {

struct tile_leap {
  interval run;
  leap_margins margins;
  any_state background_before;
  any_state background_after;
};

/// Steps some slats of some tiles. Those of a few tiles, with the slats that they read, are packed end to end and run
/// as one block: so the kernel has one long loop, however the activity is scattered. Where two that are not neighbours
/// meet, they spoil only slats that are not wanted.
class slat_stepper {
 public:
  slat_stepper(const bound_rule& rule, linked_tiles& linked, unsigned threads);

  const block_phases& phases() const { return kernel_->phases(); }

  leap_margins margins_of(std::int64_t steps) const;

  /// Gives the change in each tile of the list, until the next call. If it throws, the tiles are as they were. A tile
  /// near an edge must be listed whole, and take one step.
  std::span<const tile_change> step(const tile_list& list, const tile_leap& leap);

 private:
  block_stepper::workspace make_workspace() const;
  void step_in_batches(const tile_list& list, const tile_leap& leap);
  void prefetch(std::span<const std::uint32_t> batch) const;
  void step_batch(const tile_list& list, word_range places, const tile_leap& leap, block_stepper::workspace& bits,
                  word* results);
  void complete_block(const tile_batch& batch, block_stepper::workspace& bits) const;
  void pack_side_inputs(std::uint32_t tile, slat_set slats, block_stepper::workspace& bits, std::size_t place) const;

  const stencil& stencil_;
  linked_tiles& linked_;
  tile_set& tiles_;
  const block_plan& plan_;
  unsigned threads_;
  std::shared_ptr<const block_stepper> kernel_;
  std::size_t tiles_a_batch_;
  bool has_phases_;
  block_stepper::workspace workspace_;
  budgeted_vector<tile_change> changes_{"the tiles"};
  budgeted_vector<word> results_{"the tiles"};
};

}  // namespace topolife::detail
