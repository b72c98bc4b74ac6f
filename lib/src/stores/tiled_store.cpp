#include "stores/tiled_store.hpp"

#include "bits/partition.hpp"
#include "topology/geometry.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace topolife::detail {

tiled_store::tiled_store(topology_ptr topology, tile_set tiles, any_state background, int states)
    : store(std::move(topology)), tiles_(std::move(tiles)), background_(background), states_(states) {
  tiles_.prune();
}

any_state tiled_store::at(const any_cell& cell) const {
  const auto [key, row, x] = tiles_.address_of(cell.coordinates());
  const std::optional<std::size_t> tile = tiles_.find(key);
  return background_ ^ (tile ? tiles_.state(*tile, row, x) : any_state{0});
}

std::vector<any_state> tiled_store::within(const any_region& window) const {
  const lattice& grid = topology()->require_lattice("a window");
  if (!grid.contains(window.min) || !grid.contains(window.max)) return store::within(window);
  std::vector<any_state> states(static_cast<std::size_t>(volume(window)), background_);
  auto next = states.begin();
  for_each_row(window, [&](any_point cell) {
    while (cell[0] <= window.max[0]) {
      const auto [key, row, x] = tiles_.address_of(cell);
      const coordinate count = std::min(tile_width - x, window.max[0] - cell[0] + 1);
      if (const std::optional<std::size_t> tile = tiles_.find(key)) {
        for (coordinate i = 0; i < count; ++i) next[i] ^= tiles_.state(*tile, row, x + i);
      }
      next += count;
      cell[0] += count;
    }
  });
  return states;
}

std::int64_t tiled_store::population() const { return tiles_.population(); }

void tiled_store::for_each_bit_row(const bit_row_visitor& visit) const {
  for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
    const word* cells = tiles_.words(tile).data();
    for (std::size_t plane = 0; plane < tiles_.depth(); ++plane) {
      for_each_row(tiles_.box(tile), [&](const any_point& start) { visit(start, plane, *cells++); });
    }
  }
}

void tiled_store::count_into(block_counts& counts) const {
  for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
    const any_region box = tiles_.box(tile);
    if (volume(overlap(box, counts.window())) == 0) continue;
    std::size_t row = 0;
    for_each_row(box, [&](const any_point& start) { counts.add_bits(start, tiles_.occupied(tile, row++)); });
  }
}

void tiled_store::for_each(const cell_visitor& visit) const {
  std::vector<std::size_t> order(tiles_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::ranges::lexicographical_compare,
                    [this](std::size_t tile) { return std::views::reverse(tiles_.key(tile)); });
  any_point cell = tiles_.sides();
  visit_slab(order, cell.size(), 0, cell, visit);
}

/// The tiles of `slab` are in reading order, and have the same key on each axis from `axes` up.
void tiled_store::visit_slab(std::span<const std::size_t> slab, std::size_t axes, std::size_t row, any_point& cell,
                             const cell_visitor& visit) const {
  const std::size_t axis = axes - 1;
  const coordinate side = tiles_.sides()[axis];
  while (!slab.empty()) {
    const coordinate key = tiles_.key(slab.front())[axis];
    const auto end = std::ranges::find_if(slab, [&](std::size_t tile) { return tiles_.key(tile)[axis] != key; });
    for (word cells = axis == 0 ? tiles_.occupied(slab.front(), row) : 0; cells != 0; cells &= cells - 1) {
      cell[0] = (key * side) + std::countr_zero(cells);
      visit(cell, background_ ^ tiles_.state(slab.front(), row, std::countr_zero(cells)));
    }
    for (coordinate along = 0; axis > 0 && along < side; ++along) {
      cell[axis] = (key * side) + along;
      visit_slab({slab.begin(), end}, axis, (row * static_cast<std::size_t>(side)) + static_cast<std::size_t>(along),
                 cell, visit);
    }
    slab = {end, slab.end()};
  }
}

std::optional<any_region> tiled_store::bounds() const {
  std::optional<any_region> box;
  for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
    const any_point corner = tiles_.corner(tile);
    if (box && is_inside(*box, corner) && is_inside(*box, corner + tiles_.sides())) continue;
    if (const std::optional<any_region> part = tiles_.bounds(tile)) include(box, *part);
  }
  return box;
}

std::optional<any_state> tiled_store::state_beyond(int states) const {
  if (states_ <= states) return std::nullopt;
  any_state highest = background_;
  std::vector<const word*> digits;
  for (std::size_t tile = 0; tile < tiles_.size(); ++tile, digits.clear()) {
    tiles_.list_planes(tile, digits);
    highest = std::max(highest, static_cast<any_state>(highest_number<word>({digits, tiles_.rows()}, background_)));
  }
  return highest >= states ? std::optional(highest) : std::nullopt;
}

bool tiled_store::equals(const store& other) const {
  const auto* tiled = other.held_as<tiled_store>();
  if (tiled == nullptr || tiled->tiles_.depth() != tiles_.depth() || tiled->tiles_.sides() != tiles_.sides())
    return store::equals(other);
  if (background_ != tiled->background_ || tiles_.size() != tiled->tiles_.size()) return false;
  for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
    const std::optional<std::size_t> twin = tiled->tiles_.find(tiles_.key(tile));
    if (!twin || !std::ranges::equal(tiles_.words(tile), tiled->tiles_.words(*twin))) return false;
  }
  return true;
}

store_ptr tiled_store::with(std::span<const placed_state> changes) const {
  tile_builder builder(*this);
  for (const auto& [cell, state] : changes) builder.add(cell.get<any_point>(), 1, state);
  return builder.finish();
}

std::shared_ptr<const tiled_store> as_tiled(const store_ptr& cells) {
  if (const auto* tiled = cells->held_as<tiled_store>()) return {cells, tiled};
  require_memory(cells->cells_held() / 4, "laying out the world's cells");
  tile_builder builder(cells->topology(), cells->background());
  cells->for_each_bit_row(std::bind_front(&tile_builder::add_bits, &builder));
  return builder.finish();
}

}  // namespace topolife::detail
