// A cell can leave the background only if it reads one that has. So the box around each patch's live cells is grown by
// the stencil's reach, and the tiles that this falls in are stepped just where it does. For each, that part and its
// border are copied into a *window*, in which every cell finds its neighbours at the same distances. Unless the rule
// takes the moment, a tile that is near no change keeps its patch.

#include "engines/loop/runners.hpp"
#include "rule/looking.hpp"
#include "stores/patch_store.hpp"
#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

#include <algorithm>
#include <cstring>

namespace topolife::detail {
namespace {

/// For each class of cell, the entries of a `direction_table`. They are kept with the topology.
struct directions_by_class {
  direction_table table;
  std::vector<std::vector<std::int16_t>> entries{};

  explicit directions_by_class(const topology_data& topology) {
    const stencil& shape = topology.lattice->stencil();
    const std::optional<coordinate> reach = reach_of_directions(topology);
    if (!reach) return;
    table = {.dimensions = topology.lattice->dimensions(), .reach = static_cast<std::uint64_t>(*reach)};
    entries.resize(shape.classes());
    for_each_point(box_of_size(period_of(shape, table.dimensions)), [&](const any_point& cell) {
      std::vector<std::int16_t>& own = entries[shape.class_of(cell)];
      if (own.empty()) own = directions_from(topology, cell, *reach);
    });
  }
};

class patch_runner final : public loop_runner {
 public:
  explicit patch_runner(const job& task)
      : loop_runner(task.rule),
        topology_(*task.rule->topology()),
        shape_(topology_.lattice->stencil()),
        now_(as_patches(task.start)),
        grid_(now_->grid()),
        directions_(topology_.cache->get<const directions_by_class>(
            [this] { return std::make_shared<const directions_by_class>(topology_); })) {}

  std::int64_t advance(std::int64_t generation, std::int64_t at_most) override {
    start_timing();
    const any_state background = rule().uniform_after(now_->background(), {generation});
    const bool may_rest = !rule().data().is_timed && background == now_->background() && at_most > 1;
    tile_map<byte_patch> patches;
    budgeted_vector<cuboid> changes(purpose);
    double cells_stepped = 0;

    const tile_map<target> targets = find_targets(changes_ && background == now_->background());
    for (const auto& [key, tile] : targets.entries()) {
      const byte_patch* const old = now_->patches().find(key);
      if (!tile.is_stirred) {
        if (old != nullptr) patches[key] = *old;
        continue;
      }
      byte_patch made = step(tile.box, generation);
      cells_stepped += static_cast<double>(tile.box.size());
      made.survey(background);
      if (may_rest && has_changed(made)) {
        changes.push_back(made.live);
        if (old != nullptr) changes.back().include(old->live);
      }
      if (made.live.is_empty()) continue;
      for (const triple& corner : {made.live.min, made.live.max}) require_in_range(grid_.to_point(corner));
      patches[key] = std::move(made);
    }

    now_ = std::make_shared<const patch_store>(rule().topology(), std::move(patches), background, rule().states());
    changes_ = may_rest ? std::optional(std::move(changes)) : std::nullopt;
    busy_area_ = cells_stepped;
    // The time for a few cells is nearly all overhead, and would mislead once the world has grown.
    if (constexpr double enough_to_time = 1000; cells_stepped >= enough_to_time) note_time(cells_stepped);
    return changes_ && changes_->empty() ? at_most : 1;
  }

  std::optional<activity> measure_activity() override {
    const double share = std::min(1.0, busy_area_ / (now_->cells_held() + 1));
    return activity{.cells = share * static_cast<double>(now_->population()), .area = busy_area_, .share = share};
  }

  store_ptr finish() override { return now_; }

 private:
  static constexpr const char* purpose = "the tiles";

  struct target {
    cuboid box;
    bool is_stirred = false;
  };

  tile_map<target> find_targets(bool knows_changes) const {
    tile_map<target> targets;
    for (const auto& [key, patch] : now_->patches().entries()) {
      grid_.for_each_piece(grid_.grown(patch.live), [&](const cuboid& piece, const triple& /*corner*/) {
        target& tile = targets[grid_.key_of(piece.min)];
        tile.box.include(piece);
        tile.is_stirred = !knows_changes;
      });
    }
    if (!knows_changes) return targets;
    for (const cuboid& change : *changes_) {
      grid_.for_each_piece(grid_.grown(change), [&](const cuboid& piece, const triple& /*corner*/) {
        const triple key = grid_.key_of(piece.min);
        if (targets.find(key) != nullptr) targets[key].is_stirred = true;
      });
    }
    return targets;
  }

  void fill_window(const cuboid& box) {
    window_ = grid_.grown(box);
    states_.assign(window_.size(), now_->background());
    grid_.for_each_piece(window_, [&](const cuboid& piece, const triple& corner) {
      if (const byte_patch* const patch = now_->patches().find(grid_.key_of(piece.min)))
        patch->copy_out(piece, corner, window_, states_.data());
    });
    if (!rule().hides_states()) return;
    looks_.resize(states_.size());
    show(states_, looks_.data());
  }

  /// Makes the row one of the class of this cell.
  void link_row(cell_row& row, const any_cell& cell) {
    links_.clear();
    const std::size_t middle = window_.index_of({});
    for (const any_point& offset : offsets_at(topology_, cell.coordinates()))
      links_.push_back(static_cast<array_link>(window_.index_of(patch_grid::to_triple(offset)) - middle));
    row.links = links_.data();
    row.degree = links_.size();
    row.weights = shape_.has_weights() ? shape_.weights_of_class(shape_.class_of(cell.coordinates())).data() : nullptr;
    if (!directions_->entries.empty())
      row.directions.places = directions_->entries[shape_.class_of(cell.coordinates())].data();
  }

  byte_patch step(const cuboid& box, std::int64_t generation) {
    fill_window(box);
    any_cell first = grid_.to_point(box.min);
    cell_row row{{.topology = &topology_,
                  .length = box.length(0),
                  .is_run = true,
                  .links_are_repeated = topology_.repeats_stand_for_weights,
                  .cell = &first,
                  .directions = directions_->table},
                 rule().hides_states() ? looks_.data() : states_.data()};
    link_row(row, first);
    byte_patch made = byte_patch::to_overwrite(box, row.next);

    const bool rows_differ = shape_.classes() > 1 || rule().data().is_timed || rule().tells_cells_apart();
    box.for_each_row([&](const triple& start) {
      if (rows_differ) first = grid_.to_point(start);
      if (shape_.classes() > 1) link_row(row, first);
      if (rule().data().is_timed) give_moment_to_run(row, generation);
      row.start = static_cast<array_link>(window_.index_of(start));
      row.selves = &states_[row.start];
      rule().next(row);
      row.next += row.length;
    });
    return made;
  }

  /// For the patch that has just been made from the window.
  bool has_changed(const byte_patch& made) const {
    bool differs = false;
    made.box.for_each_row([&](const triple& start) {
      differs = differs || std::memcmp(made.states.get() + made.box.index_of(start), &states_[window_.index_of(start)],
                                       made.box.length(0)) != 0;
    });
    return differs;
  }

  const topology_data& topology_;
  const stencil& shape_;
  std::shared_ptr<const patch_store> now_;
  patch_grid grid_;
  std::shared_ptr<const directions_by_class> directions_;
  /// Boxes around all that changed in the last step. Nothing if any cell may change in the next, whatever it reads.
  std::optional<budgeted_vector<cuboid>> changes_;
  double busy_area_ = 0;
  cuboid window_;
  budgeted_vector<any_state> states_{purpose};
  budgeted_vector<any_state> looks_{purpose};
  std::vector<array_link> links_;
};

}  // namespace

runner_ptr start_patch_loop(const job& task) { return std::make_unique<patch_runner>(task); }

}  // namespace topolife::detail
