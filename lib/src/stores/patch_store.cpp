#include "stores/patch_store.hpp"

#include "base/threads/interruption.hpp"
#include "bits/kernels.hpp"
#include "stores/tiled_store.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace topolife::detail {
namespace {

/// Changes cells, in whole tiles that are made as they are first needed.
class patch_editor {
 public:
  patch_editor(const patch_grid& grid, const tile_map<byte_patch>& before, any_state background)
      : grid_(grid), before_(before), background_(background) {}

  any_state& operator[](const triple& cell) {
    const triple key = grid_.key_of(cell);
    opened_tile& tile = opened_[key];
    if (tile.bytes == nullptr) {
      const cuboid box = grid_.tile_at(key);
      tile.whole = byte_patch::to_overwrite(box, tile.bytes);
      std::fill_n(tile.bytes, box.size(), background_);
      if (const byte_patch* const old = before_.find(key)) old->copy_out(box, box.min, box, tile.bytes);
    }
    return tile.bytes[tile.whole.box.index_of(cell)];
  }

  tile_map<byte_patch> finish() && {
    tile_map<byte_patch> patches;
    for (const auto& [key, patch] : before_.entries()) {
      if (opened_.find(key) == nullptr) patches[key] = patch;
    }
    for (const auto& [key, tile] : opened_.entries()) {
      byte_patch whole = tile.whole;
      whole.survey(background_);
      if (whole.live.is_empty()) continue;
      any_state* bytes = nullptr;
      byte_patch& trimmed = patches[key] = byte_patch::to_overwrite(whole.live, bytes);
      whole.copy_out(whole.live, whole.live.min, whole.live, bytes);
      trimmed.live = whole.live;
    }
    return patches;
  }

 private:
  struct opened_tile {
    byte_patch whole;
    any_state* bytes = nullptr;
  };

  const patch_grid& grid_;
  const tile_map<byte_patch>& before_;
  any_state background_;
  tile_map<opened_tile> opened_;
};

/// Bit `plane` of each of up to 64 states, exclusive-ored with the background's.
word bits_of_plane(std::span<const any_state> states, any_state background, std::size_t plane) {
  word bits = 0;
  for (std::size_t x = 0; x < states.size(); ++x) bits |= (static_cast<word>(states[x] ^ background) >> plane & 1) << x;
  return bits;
}

}  // namespace

byte_patch byte_patch::to_overwrite(const cuboid& box, any_state*& bytes) {
  const std::size_t size = box.size();
  bytes = static_cast<any_state*>(allocate_within_budget(size, "the tiles"));
  return {box, {bytes, [size](any_state* block) { deallocate_within_budget(block, size); }}};
}

void byte_patch::copy_out(const cuboid& wanted, const triple& corner, const cuboid& window, any_state* array) const {
  const cuboid part = live.overlap(wanted);
  if (part.is_empty()) return;
  const std::size_t width = part.length(0);
  const std::size_t own_pitch = box.length(0);
  const std::size_t window_pitch = window.length(0);
  for (triple first = part.min; first[2] <= part.max[2]; ++first[2]) {
    triple there;
    for (std::size_t axis = 0; axis < 3; ++axis) there[axis] = corner[axis] + (first[axis] - wanted.min[axis]);
    const any_state* const from = states.get() + box.index_of(first);
    any_state* const to = array + window.index_of(there);
    for (std::size_t row = 0, rows = part.length(1); row < rows; ++row) {
      if (width == 1) {
        to[row * window_pitch] =
            from[row * own_pitch];  // The tiles beside give such columns, and memcpy is slow to start.
      } else {
        std::memcpy(to + (row * window_pitch), from + (row * own_pitch), width);
      }
    }
  }
}

/// It looks in from each side, so a patch that is full costs next to nothing.
void byte_patch::survey(any_state background) {
  const std::size_t pitch = box.length(0);
  const auto has_life = [&](const cuboid& face) {
    const std::size_t width = face.length(0);
    const std::size_t rows = face.length(1);
    for (triple first = face.min; first[2] <= face.max[2]; ++first[2]) {
      const any_state* const layer = states.get() + box.index_of(first);
      for (std::size_t row = 0; row < rows; ++row) {
        const any_state* const cells = layer + (row * pitch);
        if (*cells != background || (width > 1 && count_equal({cells, width}, background) != width)) return true;
      }
    }
    return false;
  };
  live = box;
  for (std::size_t axis = 3; axis-- > 0;) {
    const auto is_bare_at = [&](coordinate place) {
      cuboid face = live;
      face.min[axis] = face.max[axis] = place;
      return !has_life(face);
    };
    while (!live.is_empty() && is_bare_at(live.min[axis])) ++live.min[axis];
    while (!live.is_empty() && is_bare_at(live.max[axis])) --live.max[axis];
  }
  if (live.is_empty()) live = {};
}

patch_store::patch_store(topology_ptr topology, tile_map<byte_patch> patches, any_state background, int states)
    : byte_store(std::move(topology), states, typeid(tiled_store)),
      grid_(*this->topology()->lattice),
      patches_(std::move(patches)),
      background_(background) {
  for (const auto& [key, patch] : patches_.entries()) cells_held_ += static_cast<double>(patch.box.size());
}

any_state patch_store::at(const any_cell& cell) const {
  const triple place = patch_grid::to_triple(cell.coordinates());
  const byte_patch* const patch = patches_.find(grid_.key_of(place));
  if (patch == nullptr || patch->box.overlap({place, place}).is_empty()) return background_;
  return patch->states.get()[patch->box.index_of(place)];
}

std::optional<any_region> patch_store::bounds() const {
  cuboid all;
  for (const auto& [key, patch] : patches_.entries()) all.include(patch.live);
  if (all.is_empty()) return std::nullopt;
  return any_region{grid_.to_point(all.min), grid_.to_point(all.max)};
}

bool patch_store::equals(const store& other) const {
  const auto* const twin = other.held_as<patch_store>();
  if (twin == nullptr || other.topology() != topology()) return byte_store::equals(other);
  const auto has_like = [twin](const auto& entry) {
    const byte_patch& own = entry.value;
    const byte_patch* const like = twin->patches_.find(entry.key);
    if (like == nullptr || like->live != own.live) return false;
    bool is_same = true;
    own.live.for_each_row([&](const triple& first) {
      is_same = is_same && std::memcmp(own.states.get() + own.box.index_of(first),
                                       like->states.get() + like->box.index_of(first), own.live.length(0)) == 0;
    });
    return is_same;
  };
  return background_ == twin->background_ && patches_.entries().size() == twin->patches_.entries().size() &&
         std::ranges::all_of(patches_.entries(), has_like);
}

store_ptr patch_store::with(std::span<const placed_state> changes) const {
  patch_editor editor(grid_, patches_, background_);
  int most_states = states();
  for (const auto& [cell, state] : changes) {
    most_states = std::max(most_states, state + 1);
    editor[patch_grid::to_triple(cell.coordinates())] = state;
  }
  return std::make_shared<const patch_store>(topology(), std::move(editor).finish(), background_, most_states);
}

void patch_store::for_each_stretch(const stretch_visitor& visit) const {
  for (const auto& [key, patch] : patches_.entries()) visit({patch.states.get(), patch.box.size()});
}

store_ptr patch_store::make_bits() const {
  tile_builder builder(topology(), background_);
  for (const auto& entry : patches_.entries()) {
    const byte_patch& patch = entry.value;
    patch.live.for_each_row([&](triple first) {
      for (; first[0] <= patch.live.max[0]; first[0] += coordinate{word_bits}) {
        const auto left = static_cast<std::size_t>(patch.live.max[0] - first[0] + 1);
        const std::span cells(patch.states.get() + patch.box.index_of(first), std::min(left, word_bits));
        for (std::size_t plane = 0; (highest_of(cells) | background_) >> plane != 0; ++plane)
          builder.add_bits(grid_.to_point(first), plane, bits_of_plane(cells, background_, plane));
      }
    });
  }
  return builder.finish();
}

std::shared_ptr<const patch_store> as_patches(const store_ptr& cells) {
  if (const auto* patches = cells->held_as<patch_store>()) return {cells, patches};
  require_memory(static_cast<double>(cells->population()), "laying out the world's cells");
  const patch_grid grid(*cells->topology()->lattice);
  const tile_map<byte_patch> none;
  patch_editor editor(grid, none, cells->background());
  cells->for_each_bit_row([&](const any_point& start, std::size_t plane, word bits) {
    heed_interruption();
    for (; bits != 0; bits &= bits - 1) {
      triple cell = patch_grid::to_triple(start);
      cell[0] += std::countr_zero(bits);
      editor[cell] ^= static_cast<any_state>(1U << plane);
    }
  });
  return std::make_shared<const patch_store>(cells->topology(), std::move(editor).finish(), cells->background(),
                                             max_states);
}

}  // namespace topolife::detail
