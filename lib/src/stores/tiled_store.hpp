#pragma once

#include "stores/store.hpp"
#include "stores/tile_set.hpp"

namespace topolife::detail {

/// A world on a lattice, as the tiles that differ from its background.
class tiled_store final : public store {
 public:
  tiled_store(topology_ptr topology, tile_set tiles, any_state background, int states);

  const tile_set& tiles() const { return tiles_; }

  any_state at(const any_cell& cell) const override;
  std::vector<any_state> within(const any_region& window) const override;
  any_state background() const override { return background_; }
  std::int64_t population() const override;
  void for_each(const cell_visitor& visit) const override;
  std::optional<any_region> bounds() const override;
  void for_each_bit_row(const bit_row_visitor& visit) const override;
  double cells_held() const override { return static_cast<double>(tiles_.size() * tiles_.rows()) * tile_width; }
  void count_into(block_counts& counts) const override;
  std::optional<any_state> state_beyond(int states) const override;
  bool equals(const store& other) const override;
  store_ptr with(std::span<const placed_state> changes) const override;

 private:
  void visit_slab(std::span<const std::size_t> slab, std::size_t axes, std::size_t row, any_point& cell,
                  const cell_visitor& visit) const;

  tile_set tiles_;
  any_state background_;
  int states_;  // No state reaches this.
};

class tile_builder {
 public:
  tile_builder(topology_ptr topology, any_state background);
  explicit tile_builder(const tiled_store& start);

  /// Puts so many cells in one state, from `start` rightward.
  void add(const any_point& start, coordinate length, any_state state);

  /// Ors in up to 64 cells from `start` rightward, as one plane of states that are exclusive-ored already.
  void add_bits(any_point start, std::size_t plane, word cells);

  /// Ors in a tile that was held against the same background.
  void add_tile(const tile_set& from, std::size_t tile);

  std::shared_ptr<const tiled_store> finish();

 private:
  /// Points `row_` at the first plane of a cell's row, and gives the cell's place in it.
  coordinate seek(const any_point& cell);
  void make_room_for(any_state stored);

  topology_ptr topology_;
  any_state background_;
  tile_set tiles_;
  any_point row_start_;
  word* row_ = nullptr;
};

/// `cells`, which must be listable and on a lattice, itself if it is tiled already.
std::shared_ptr<const tiled_store> as_tiled(const store_ptr& cells);

}  // namespace topolife::detail
