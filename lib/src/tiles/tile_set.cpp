#include "tiles/tile_set.hpp"

#include <topolife/detail/cell_hash.hpp>

#include "topology/geometry.hpp"

#include <algorithm>

namespace topolife::detail {

any_point tile_sides(std::size_t dimensions) {
  constexpr std::array<coordinate, 5> side_in{0, 0, 48, 12, 8};
  any_point sides = any_point::filled(dimensions, dimensions < side_in.size() ? side_in[dimensions] : 1);
  for (std::size_t axis = 1; dimensions >= side_in.size() && axis < side_in.size(); ++axis) sides[axis] = 2;
  sides[0] = tile_width;
  return sides;
}

tile_set::tile_set(std::size_t dimensions, std::size_t depth)
    : sides_(tile_sides(dimensions)), depth_(depth), table_(32) {
  for (std::size_t axis = 1; axis < dimensions; ++axis) rows_ *= static_cast<std::size_t>(sides_[axis]);
}

any_point tile_set::corner(std::size_t tile) const {
  any_point p(key(tile));
  for (std::size_t axis = 0; axis < p.size(); ++axis) p[axis] *= sides_[axis];
  return p;
}

word tile_set::occupied(std::size_t tile, std::size_t row) const {
  word cells = 0;
  for (std::size_t k = 0; k < depth_; ++k) cells |= words(tile)[(k * rows_) + row];
  return cells;
}

any_state tile_set::state(std::size_t tile, std::size_t row, coordinate x) const {
  word value = 0;
  for (std::size_t k = 0; k < depth_; ++k) value |= (words(tile)[(k * rows_) + row] >> x & 1) << k;
  return static_cast<any_state>(value);
}

std::optional<any_region> tile_set::bounds(std::size_t tile) const {
  const any_region whole{corner(tile), corner(tile) + sides_ - any_point::filled(sides_.size(), 1)};
  std::optional<any_region> box;
  word columns = 0;
  std::size_t row = 0;
  for_each_row(whole, [&](const any_point& start) {
    const word cells = occupied(tile, row++);
    columns |= cells;
    if (cells != 0) include(box, start);
  });
  if (box) {
    box->min[0] += std::countr_zero(columns);
    box->max[0] += static_cast<coordinate>(std::bit_width(columns)) - 1;
  }
  return box;
}

tile_set::address tile_set::address_of(std::span<const coordinate> cell) const {
  address found{sides_, 0, floor_mod(cell[0], tile_width)};
  found.key[0] = floor_div(cell[0], tile_width);
  for (std::size_t axis = cell.size(); axis-- > 1;) {
    found.key[axis] = floor_div(cell[axis], sides_[axis]);
    found.row = (found.row * static_cast<std::size_t>(sides_[axis])) +
                static_cast<std::size_t>(cell[axis] - (found.key[axis] * sides_[axis]));
  }
  return found;
}

std::size_t tile_set::slot_for(key_view wanted) const {
  std::size_t slot = mix(cell_hash(wanted)) & (table_.size() - 1);
  while (table_[slot] != 0 && !std::ranges::equal(key(table_[slot] - 1), wanted))
    slot = (slot + 1) & (table_.size() - 1);
  return slot;
}

void tile_set::rehash(std::size_t slots) {
  table_.assign(slots, 0);
  for (std::uint32_t tile = 0; tile < size(); ++tile) table_[slot_for(key(tile))] = tile + 1;
}

std::optional<std::size_t> tile_set::find(key_view wanted) const {
  const std::uint32_t entry = table_[slot_for(wanted)];
  return entry == 0 ? std::nullopt : std::optional<std::size_t>(entry - 1);
}

std::size_t tile_set::find_or_add(key_view wanted) {
  const std::size_t slot = slot_for(wanted);
  if (table_[slot] != 0) return table_[slot] - 1;
  const std::size_t tile = size();
  // Twice what is in use, for the moment when a vector moves.
  memory_.grow_to(2.0 * static_cast<double>((tile + 1) * ((rows_ * depth_) + sides_.size() + 2) * sizeof(word)),
                  "the tiles");
  keys_.insert(keys_.end(), wanted.begin(), wanted.end());
  words_.resize(words_.size() + (rows_ * depth_));
  table_[slot] = static_cast<std::uint32_t>(tile + 1);
  if (2 * size() > table_.size()) rehash(2 * table_.size());
  return tile;
}

tile_set tile_set::with_depth(std::size_t depth) const {
  tile_set copy(sides_.size(), depth);
  for (std::size_t tile = 0; tile < size(); ++tile) {
    std::ranges::copy(words(tile).first(rows_ * std::min(depth, depth_)),
                      copy.words(copy.find_or_add(key(tile))).begin());
  }
  return copy;
}

void tile_set::prune() {
  std::size_t kept = 0;
  for (std::size_t tile = 0; tile < size(); ++tile) {
    if (std::ranges::all_of(words(tile), [](word row) { return row == 0; })) continue;
    if (kept != tile) {
      std::ranges::copy(words(tile), words(kept).begin());
      std::ranges::copy(key(tile), keys_.data() + (kept * sides_.size()));
    }
    ++kept;
  }
  keys_.resize(kept * sides_.size());
  words_.resize(kept * rows_ * depth_);
  rehash(table_.size());
}

}  // namespace topolife::detail
