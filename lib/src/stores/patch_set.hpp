#pragma once

#include <topolife/detail/hash_index.hpp>
#include <topolife/detail/state_type.hpp>

#include "stores/patch_grid.hpp"

namespace topolife::detail {

/// A box of cells within one tile. The rest of the tile is background.
struct state_patch {
  cuboid box{};
  std::size_t size_of_state = 1;
  /// In reading order. Worlds share them.
  std::shared_ptr<const any_state[]> states{};
  /// Around the cells that differ from the background.
  cuboid live{};

  /// Its cells hold anything, and `bytes` is set to them.
  static state_patch to_overwrite(const cuboid& box, std::size_t size_of_state, any_state*& bytes);

  const any_state* at(const triple& cell) const { return states.get() + (box.index_of(cell) * size_of_state); }

  /// Copies the cells that it has of `wanted` into an array of the cells of `window`, where `wanted` starts at
  /// `corner`.
  void copy_out(const cuboid& wanted, const triple& corner, const cuboid& window, any_state* array) const;
};

/// The box around the cells of an array that differ from the background.
cuboid survey(const cuboid& box, const any_state* states, const any_value& background);

/// Something for each of some tiles, found by key.
template <std::destructible Value>
class tile_map {
 public:
  struct entry {
    triple key;
    Value value{};
  };

  Value& operator[](const triple& key) {
    return entries_[index_.find_or_add(hash_of(key), has_key(key), [&] { entries_.push_back({key}); })].value;
  }

  /// Null if there is none.
  const Value* find(const triple& key) const {
    const auto found = index_.find(hash_of(key), has_key(key));
    return found ? &entries_[*found].value : nullptr;
  }

  std::span<const entry> entries() const { return entries_; }

 private:
  static constexpr const char* purpose = "the tiles";

  static hash_index::short_hash hash_of(const triple& key) { return hash_index::shorten(cell_hash(key)); }
  auto has_key(const triple& key) const {
    return [this, &key](std::size_t number) { return entries_[number].key == key; };
  }

  budgeted_vector<entry> entries_{purpose};
  hash_index index_{purpose};
};

/// Finitely many live cells, of any type, on a lattice that suits a `patch_grid`: a patch for each tile that has any.
struct patch_set {
  patch_grid grid;
  any_value background;
  tile_map<state_patch> patches{};

  const state_type& type() const { return background.type(); }
  const any_state* at(const any_cell& cell) const;
  cuboid live() const;
  std::optional<any_region> bounds() const;
  double cells_held() const;

  /// Fills an array with the cells of a box, which may stick out past a seam.
  void copy_window(const cuboid& window, any_state* array) const;

  /// The reverse, for a set that has no patches yet and a box that meets no seam.
  void take_window(const cuboid& window, const any_state* array);

  /// The two must be on one lattice.
  bool has_same_cells(const patch_set& other) const;
};

/// Changes cells, in whole tiles that are made as they are first needed.
class patch_editor {
 public:
  explicit patch_editor(const patch_set& before) : before_(before) {}

  any_state* operator[](const triple& cell);
  patch_set finish() &&;

 private:
  struct opened_tile {
    state_patch whole;
    any_state* bytes = nullptr;
  };

  const patch_set& before_;
  tile_map<opened_tile> opened_;
};

}  // namespace topolife::detail
