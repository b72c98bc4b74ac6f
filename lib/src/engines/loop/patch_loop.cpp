// A cell can leave the background only if it reads one that has. So the box around each patch's live cells is grown by
// the stencil's reach, and the tiles that this falls in are stepped just where it does. For each, that part and its
// border are copied into a window. Unless the rule takes the moment, a tile that is near no change keeps its patch.
//
// In a small world that copying would cost more than the rule does. So the whole of it is put in one window, with room
// to grow, and stays there until the room is used up.
#include "engines/endless_space.hpp"
#include "engines/loop/runners.hpp"
#include "engines/loop/window_stepper.hpp"
#include "stores/patch_store.hpp"
#include "stores/values/value_patches.hpp"
#include "topology/geometry.hpp"

namespace topolife::detail {

namespace {

class patch_runner final : public loop_runner {
 public:
  explicit patch_runner(const job& task)
      : loop_runner(task.rule),
        grid_(*rule().topology()->lattice),
        stepper_(rule()),
        window_(rule().type()),
        later_(rule().type()) {
    if (has_values()) {
      take(as_value_patches(task.start));
    } else {
      take(as_patches(task.start));
    }
    space_.emplace(rule(), now_->background);
  }

  std::int64_t advance(std::int64_t generation, std::int64_t at_most) override {
    start_timing();
    space_->advance(generation);
    if (const std::optional<cuboid> room = room_for_leap(at_most)) return leap(*room, generation, at_most);

    const bool keeps_background = space_->state() == now_->background;
    const bool may_rest = space_->is_steady() && at_most > 1;
    patch_set next{grid_, space_->state()};
    budgeted_vector<cuboid> changes(purpose);
    double cells_stepped = 0;
    const tile_map<target> targets = find_targets(changes_ && keeps_background);
    for (const auto& [key, tile] : targets.entries()) {
      const state_patch* const old = now_->patches.find(key);
      if (!tile.is_stirred) {
        if (old != nullptr) next.patches[key] = *old;
        continue;
      }
      state_patch made = step(tile.box, generation);
      cells_stepped += static_cast<double>(tile.box.size());
      if (may_rest && has_changed(made)) {
        changes.push_back(made.live);
        if (old != nullptr) changes.back().include(old->live);
      }
      if (!made.live.is_empty()) next.patches[key] = std::move(made);
    }
    move_on_to(std::move(next));
    changes_ = may_rest ? std::optional(std::move(changes)) : std::nullopt;
    note_work(cells_stepped, 1);
    return changes_ && changes_->empty() ? at_most : 1;
  }

  std::optional<activity> measure_activity() override {
    const double share = std::min(1.0, busy_area_ / (store_->cells_held() + 1));
    return activity{.cells = share * static_cast<double>(store_->population()), .area = busy_area_, .share = share};
  }

  store_ptr finish() override { return store_; }

 private:
  static constexpr const char* purpose = "the tiles";

  struct target {
    cuboid box;
    bool is_stirred = false;
  };

  void take(const auto& patches) {
    store_ = patches;
    now_ = &patches->cells();
  }

  void move_on_to(patch_set next) {
    if (const std::optional<any_region> box = next.bounds()) {
      require_in_range(box->min);
      require_in_range(box->max);
    }
    if (has_values()) return take(std::make_shared<const value_patches>(rule().topology(), std::move(next)));
    take(std::make_shared<const patch_store>(rule().topology(), std::move(next), rule().states()));
  }

  void note_work(double cells, std::int64_t steps) {
    busy_area_ = cells;
    // The time for a few cells is nearly all overhead, and would mislead once the world has grown.
    if (constexpr double enough_to_time = 1000; cells >= enough_to_time) note_time(cells * static_cast<double>(steps));
  }

  /// The window for a leap; nothing unless the world is small, and its patches lie close together.
  std::optional<cuboid> room_for_leap(std::int64_t at_most) const {
    constexpr coordinate steps_of_room = 6;
    constexpr double most_cells = 1 << 15;
    if (at_most < steps_of_room || !space_->is_steady() || !is_all_unbounded(*rule().topology()->lattice) ||
        now_->patches.entries().empty())
      return std::nullopt;
    const cuboid room = grid_.grown(now_->live(), steps_of_room);
    const double cells = volume({grid_.to_point(room.min), grid_.to_point(room.max)});
    return cells <= std::min(most_cells, (4 * store_->cells_held()) + 512) ? std::optional(room) : std::nullopt;
  }

  std::int64_t leap(const cuboid& room, std::int64_t generation, std::int64_t at_most) {
    constexpr std::int64_t longest = 256;
    const std::int64_t last = std::min(at_most, longest);
    window_.reshape(room);
    later_.reshape(room);
    now_->copy_window(room, window_.data());
    now_->background.fill(later_.data(), room.size());
    std::int64_t done = 0;
    bool is_still = false;
    for (std::int64_t safe = safe_steps(now_->live()); safe > 0 && done < last && !is_still;) {
      for (safe = std::min(safe, last - done); safe > 0; --safe) {
        stepper_.step_inside(window_, later_, generation + done++);
        std::swap(window_, later_);
      }
      is_still = now_->type().are_alike(window_.data(), later_.data(), room.size());
      safe = safe_steps(survey(room, window_.data(), now_->background));
    }
    patch_set next{grid_, now_->background};
    next.take_window(room, window_.data());
    move_on_to(std::move(next));
    changes_.reset();
    note_work(static_cast<double>(room.size()), done);
    return is_still ? at_most : done;
  }

  /// How many times the inside of the window can be stepped, however fast these cells spread.
  std::int64_t safe_steps(const cuboid& live) const {
    constexpr std::int64_t most = 16;
    const auto is_inside = [&](const cuboid& box) { return box.overlap(window_.box()) == box; };
    std::int64_t steps = 0;
    while (!live.is_empty() && steps < most && is_inside(grid_.grown(live, steps + 2))) ++steps;
    return steps;
  }

  tile_map<target> find_targets(bool knows_changes) const {
    tile_map<target> targets;
    for (const auto& [key, patch] : now_->patches.entries()) {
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

  state_patch step(const cuboid& box, std::int64_t generation) {
    window_.reshape(grid_.grown(box));
    now_->copy_window(window_.box(), window_.data());
    any_state* states = nullptr;
    state_patch made = state_patch::to_overwrite(box, now_->type().size, states);
    stepper_.step(window_, box, box, states, generation);
    made.live = survey(box, states, space_->state());
    return made;
  }

  /// For the patch that has just been made from the window.
  bool has_changed(const state_patch& made) const {
    bool differs = false;
    made.box.for_each_row([&](const triple& start) {
      differs = differs || !now_->type().are_alike(made.at(start), window_.at(start), made.box.length(0));
    });
    return differs;
  }

  patch_grid grid_;
  window_stepper stepper_;
  store_ptr store_;
  const patch_set* now_ = nullptr;  // That of the store.
  std::optional<endless_space> space_;
  /// Boxes around all that changed in the last step. Nothing if any cell may change in the next, whatever it reads.
  std::optional<budgeted_vector<cuboid>> changes_;
  double busy_area_ = 0;
  cell_window window_;
  cell_window later_;
};

}  // namespace

runner_ptr start_patch_loop(const job& task) { return std::make_unique<patch_runner>(task); }

}  // namespace topolife::detail
