#include "stores/patch_set.hpp"

#include "bits/kernels.hpp"
#include "stores/state_array.hpp"

#include <cstring>

namespace topolife::detail {

namespace {

/// A copy of some of the live cells of a patch.
state_patch trimmed(const state_patch& whole, const cuboid& live) {
  any_state* bytes = nullptr;
  state_patch copy = state_patch::to_overwrite(live, whole.size_of_state, bytes);
  whole.copy_out(live, live.min, live, bytes);
  copy.live = live;
  return copy;
}

}  // namespace

state_patch state_patch::to_overwrite(const cuboid& box, std::size_t size_of_state, any_state*& bytes) {
  const std::size_t size = box.size() * size_of_state;
  bytes = static_cast<any_state*>(allocate_within_budget(size, "the tiles"));
  return {box, size_of_state, {bytes, [size](any_state* block) { deallocate_within_budget(block, size); }}};
}

void state_patch::copy_out(const cuboid& wanted, const triple& corner, const cuboid& window, any_state* array) const {
  const cuboid shared = live.overlap(wanted);
  if (shared.is_empty()) return;
  const std::size_t width = shared.length(0) * size_of_state;
  const std::size_t own_pitch = box.length(0) * size_of_state;
  const std::size_t window_pitch = window.length(0) * size_of_state;
  for (triple first = shared.min; first[2] <= shared.max[2]; ++first[2]) {
    triple there;
    for (std::size_t axis = 0; axis < 3; ++axis) there[axis] = corner[axis] + (first[axis] - wanted.min[axis]);
    const any_state* const from = at(first);
    any_state* const to = array + (window.index_of(there) * size_of_state);
    // The tiles beside give columns that are one state wide.
    for (std::size_t row = 0, rows = shared.length(1); row < rows; ++row)
      copy_state(from + (row * own_pitch), to + (row * window_pitch), width);
  }
}

/// It looks in from each side, so a box that is full costs next to nothing.
cuboid survey(const cuboid& box, const any_state* states, const any_value& background) {
  const state_type& type = background.type();
  const any_state* const usual = background.data();
  const std::size_t pitch = box.length(0);
  const auto is_bare_row = [&](const any_state* cells, std::size_t width) {
    if (type.is_always_byte) return *cells == *usual && count_equal({cells, width}, *usual) == width;
    return type.count_alike(cells, width, 1, usual) == width;
  };
  const auto is_bare_column = [&](const any_state* cells, std::size_t rows) {
    if (!type.is_always_byte) return type.count_alike(cells, rows, pitch, usual) == rows;
    std::size_t row = 0;
    while (row < rows && cells[row * pitch] == *usual) ++row;
    return row == rows;
  };
  const auto is_bare = [&](const cuboid& face) {
    const std::size_t width = face.length(0);
    const std::size_t rows = face.length(1);
    for (triple first = face.min; first[2] <= face.max[2]; ++first[2]) {
      const any_state* const layer = states + (box.index_of(first) * type.size);
      if (width == 1 && !is_bare_column(layer, rows)) return false;
      for (std::size_t row = 0; width > 1 && row < rows; ++row) {
        if (!is_bare_row(layer + (row * pitch * type.size), width)) return false;
      }
    }
    return true;
  };
  cuboid live = box;
  for (std::size_t axis = 3; axis-- > 0;) {
    const auto is_bare_at = [&](coordinate place) {
      cuboid face = live;
      face.min[axis] = face.max[axis] = place;
      return is_bare(face);
    };
    if (axis > 0 && box.length(axis) == 1) continue;  // The next axis finds out as much.
    while (!live.is_empty() && is_bare_at(live.min[axis])) ++live.min[axis];
    while (!live.is_empty() && is_bare_at(live.max[axis])) --live.max[axis];
  }
  return live.is_empty() ? cuboid{} : live;
}

const any_state* patch_set::at(const any_cell& cell) const {
  const triple place = patch_grid::to_triple(cell.coordinates());
  const state_patch* const patch = patches.find(grid.key_of(place));
  return patch == nullptr || patch->box.overlap({place, place}).is_empty() ? background.data() : patch->at(place);
}

cuboid patch_set::live() const {
  cuboid all;
  for (const auto& [key, patch] : patches.entries()) all.include(patch.live);
  return all;
}

std::optional<any_region> patch_set::bounds() const {
  const cuboid all = live();
  if (all.is_empty()) return std::nullopt;
  return any_region{grid.to_point(all.min), grid.to_point(all.max)};
}

double patch_set::cells_held() const {
  double held = 0;
  for (const auto& [key, patch] : patches.entries()) held += static_cast<double>(patch.box.size());
  return held;
}

void patch_set::copy_window(const cuboid& window, any_state* array) const {
  background.fill(array, window.size());
  grid.for_each_piece(window, [&](const cuboid& piece, const triple& corner) {
    if (const state_patch* const patch = patches.find(grid.key_of(piece.min)))
      patch->copy_out(piece, corner, window, array);
  });
}

void patch_set::take_window(const cuboid& window, const any_state* array) {
  const state_patch whole{window, type().size, {std::shared_ptr<void>(), array}, survey(window, array, background)};
  if (whole.live.is_empty()) return;
  grid.for_each_piece(whole.live, [&](const cuboid& piece, const triple& /*corner*/) {
    state_patch copy = trimmed(whole, piece);
    copy.live = survey(piece, copy.states.get(), background);
    if (!copy.live.is_empty()) patches[grid.key_of(piece.min)] = std::move(copy);
  });
}

bool patch_set::has_same_cells(const patch_set& other) const {
  const auto has_like = [&](const auto& entry) {
    const state_patch& own = entry.value;
    const state_patch* const like = other.patches.find(entry.key);
    if (like == nullptr || like->live != own.live) return false;
    bool is_same = true;
    own.live.for_each_row([&](const triple& first) {
      is_same = is_same && type().are_alike(own.at(first), like->at(first), own.live.length(0));
    });
    return is_same;
  };
  return background == other.background && patches.entries().size() == other.patches.entries().size() &&
         std::ranges::all_of(patches.entries(), has_like);
}

any_state* patch_editor::operator[](const triple& cell) {
  const triple key = before_.grid.key_of(cell);
  opened_tile& tile = opened_[key];
  if (tile.bytes == nullptr) {
    const cuboid box = before_.grid.tile_at(key);
    tile.whole = state_patch::to_overwrite(box, before_.type().size, tile.bytes);
    before_.background.fill(tile.bytes, box.size());
    if (const state_patch* const old = before_.patches.find(key)) old->copy_out(box, box.min, box, tile.bytes);
  }
  return tile.bytes + (tile.whole.box.index_of(cell) * tile.whole.size_of_state);
}

patch_set patch_editor::finish() && {
  patch_set after{before_.grid, before_.background};
  for (const auto& [key, patch] : before_.patches.entries()) {
    if (opened_.find(key) == nullptr) after.patches[key] = patch;
  }
  for (const auto& [key, tile] : opened_.entries()) {
    state_patch whole = tile.whole;
    whole.live = survey(whole.box, tile.bytes, after.background);
    if (!whole.live.is_empty()) after.patches[key] = trimmed(whole, whole.live);
  }
  return after;
}

}  // namespace topolife::detail
