#pragma once

#include <topolife/detail/hash_index.hpp>

#include "stores/byte_store.hpp"
#include "stores/patch_grid.hpp"

#include <memory>

namespace topolife::detail {

/// A box of cells within one tile. The rest of the tile is background.
struct byte_patch {
  cuboid box{};
  /// In reading order. Worlds share them.
  std::shared_ptr<const any_state[]> states{};
  /// Around the cells that differ from the background.
  cuboid live{};

  /// Its cells hold anything, and `bytes` is set to them.
  static byte_patch to_overwrite(const cuboid& box, any_state*& bytes);

  /// Copies the cells that it has of `wanted` into an array of the cells of `window`, where `wanted` starts at
  /// `corner`.
  void copy_out(const cuboid& wanted, const triple& corner, const cuboid& window, any_state* array) const;

  /// Sets `live`.
  void survey(any_state background);
};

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

/// Finitely many live cells on a lattice that suits a `patch_grid`, as a patch for each tile that has any.
class patch_store final : public byte_store {
 public:
  patch_store(topology_ptr topology, tile_map<byte_patch> patches, any_state background, int states);

  const patch_grid& grid() const { return grid_; }
  const tile_map<byte_patch>& patches() const { return patches_; }

  any_state at(const any_cell& cell) const override;
  any_state background() const override { return background_; }
  double cells_held() const override { return cells_held_; }
  std::optional<any_region> bounds() const override;
  bool equals(const store& other) const override;
  store_ptr with(std::span<const placed_state> changes) const override;

 private:
  void for_each_stretch(const stretch_visitor& visit) const override;
  store_ptr make_bits() const override;

  patch_grid grid_;
  tile_map<byte_patch> patches_;
  any_state background_;
  double cells_held_ = 0;
};

/// `cells`, itself if it is in patches already.
std::shared_ptr<const patch_store> as_patches(const store_ptr& cells);

}  // namespace topolife::detail
