#include <topolife/detail/tiled_run.hpp>

#include "bits/kernels.hpp"
#include "engines/tiles/tiles.hpp"
#include "stores/tiled_store.hpp"

namespace topolife::detail {
namespace {

class run_on_kept_engine final : public tiled_run {
 public:
  explicit run_on_kept_engine(std::unique_ptr<open_runner> engine_state) : runner_(std::move(engine_state)) {}

  void restart(std::int64_t generation) override {
    runner_->clear();
    generation_ = generation;
  }

  void add(std::span<const placed_state> cells, const any_point& offset) override { runner_->add(cells, offset); }

  std::int64_t advance(std::int64_t steps) override {
    for (const std::int64_t last = generation_ + steps; generation_ < last;)
      generation_ += runner_->advance(generation_, last - generation_);
    return steps;
  }

  std::span<const parcel> parcels() override {
    const std::span<std::uint16_t> changed = runner_->changed_slats();
    parcels_.resize(changed.size());
    for (std::size_t tile = 0; tile < changed.size(); ++tile) {
      parcels_[tile].has_changed = false;
      if (std::exchange(changed[tile], 0) != 0) parcels_[tile] = describe(tile);
    }
    return parcels_;
  }

  void erase(std::span<const std::size_t> emptied) override {
    for (const std::size_t tile : emptied) {
      runner_->erase(tile);
      parcels_[tile].population = 0;
    }
  }

 private:
  const tile_set& tiles() const override { return runner_->tiles(); }

  std::unique_ptr<open_runner> runner_;
  std::int64_t generation_ = 0;
  std::vector<parcel> parcels_;
};

class run_of_worlds final : public tiled_run {
 public:
  run_of_worlds(const any_space& where, world_step step) : step_(std::move(step)), world_(where) { hold(world_); }

  void restart(std::int64_t generation) override { hold(any_world(world_.topology()).renumbered(generation)); }

  void add(std::span<const placed_state> cells, const any_point& offset) override {
    std::vector<placed_state> moved(cells.begin(), cells.end());
    for (placed_state& one : moved) cell_access::shift(one.cell, offset);
    hold(access::face<any_world>(with_cells(access::data(world_), moved)));
  }

  std::int64_t advance(std::int64_t steps) override {
    const std::int64_t before = world_.generation();
    hold(step_(world_, steps));
    return world_.generation() - before;
  }

  std::span<const parcel> parcels() override {
    parcels_.resize(tiles().size());
    for (std::size_t tile = 0; tile < parcels_.size(); ++tile) parcels_[tile] = describe(tile);
    return parcels_;
  }

  /// The tiles are left as they are, so as to keep their numbers.
  void erase(std::span<const std::size_t> emptied) override {
    std::vector<placed_state> cells;
    for (const std::size_t tile : emptied) {
      read(tile, any_point::filled(tiles().sides().size()), cells);
      std::ranges::fill(tiles_.words(tile), 0);
      parcels_[tile].population = 0;
    }
    for (placed_state& one : cells) one.state = 0;
    world_ = access::face<any_world>(with_cells(access::data(world_), cells));
  }

 private:
  const tile_set& tiles() const override { return tiles_; }

  void hold(any_world w) {
    tiles_ = as_tiled(access::data(w).cells)->tiles();
    world_ = std::move(w);
  }

  world_step step_;
  any_world world_;
  tile_set tiles_{1, 1};
  std::vector<parcel> parcels_;
};

}  // namespace

std::unique_ptr<tiled_run> tiled_run::of(const any_space& where, const any_rule& rule, world_step otherwise) {
  const any_world empty(where);
  const job task{access::data(empty).cells, bind(rule, access::data(where)), 1, {0, coordinate_limit - 1}};
  if (std::unique_ptr<open_runner> kept = start_open_tiles(task))
    return std::make_unique<run_on_kept_engine>(std::move(kept));
  return std::make_unique<run_of_worlds>(where, std::move(otherwise));
}

parcel tiled_run::describe(std::size_t tile) {
  if (tile >= boxes_.size()) boxes_.resize(tile + 1);
  boxes_[tile].is_known = false;
  return {tiles().population(tile), true};
}

const any_region& tiled_run::box_of(std::size_t tile) {
  auto& [is_known, box] = boxes_[tile];
  if (!std::exchange(is_known, true)) tiles().find_bounds(tile, box);
  return box;
}

void tiled_run::read(std::size_t tile, const any_point& offset, std::vector<placed_state>& cells) const {
  const tile_set& all = tiles();
  const any_point corner = all.corner(tile) - offset;
  any_point place = corner;
  for (std::size_t row = 0; row < all.rows(); ++row) {
    word live = all.depth() == 1 ? all.words(tile)[row] : all.occupied(tile, row);
    if (live == 0) continue;
    auto rest = static_cast<coordinate>(row);
    for (std::size_t axis = 1; axis < place.size(); ++axis) {
      const bool is_last = axis + 1 == place.size();
      place[axis] = corner[axis] + (is_last ? rest : std::exchange(rest, rest / all.sides()[axis]) % all.sides()[axis]);
    }
    for (; live != 0; live &= live - 1) {
      const coordinate x = std::countr_zero(live);
      place[0] = corner[0] + x;
      const any_state state = all.depth() == 1 ? any_state{1} : all.state(tile, row, x);
      place.size() == 2 ? cells.emplace_back(point{place[0], place[1]}, state) : cells.emplace_back(place, state);
    }
  }
}

void tiled_run::read_all(const any_point& offset, std::vector<placed_state>& cells) const {
  for (std::size_t tile = 0; tile < tiles().size(); ++tile) {
    if (!tiles().is_blank(tile)) read(tile, offset, cells);
  }
}

}  // namespace topolife::detail
