#include "stores/tiled_store.hpp"

#include <algorithm>

namespace topolife::detail {

tile_builder::tile_builder(topology_ptr topology, any_state background)
    : topology_(std::move(topology)),
      background_(background),
      tiles_(topology_->require_lattice("tiling").dimensions(), planes_for(std::max(background + 1, 2))) {}

tile_builder::tile_builder(const tiled_store& start)
    : topology_(start.topology()),
      background_(start.background()),
      tiles_(start.tiles().with_depth(start.tiles().depth())) {}

void tile_builder::make_room_for(any_state stored) {
  if (stored >> tiles_.depth() == 0) return;
  tiles_ = tiles_.with_depth(planes_for(stored + 1));
  row_ = nullptr;
}

coordinate tile_builder::seek(const any_point& cell) {
  const bool is_same_row =
      row_ != nullptr && cell[0] >= row_start_[0] && cell[0] < row_start_[0] + tile_width &&
      std::equal(
          cell.begin() + 1, cell.end(), row_start_.begin() + 1, [](coordinate a, coordinate b) { return a == b; });
  if (!is_same_row) {
    const auto [key, row, x] = tiles_.address_of(cell);
    row_ = &tiles_.words(tiles_.find_or_add(key))[row];
    row_start_ = cell;
    row_start_[0] -= x;
  }
  return cell[0] - row_start_[0];
}

void tile_builder::add(const any_point& start, coordinate length, any_state state) {
  const auto stored = static_cast<any_state>(state ^ background_);
  make_room_for(stored);
  for (coordinate x = seek(start);; x = 0) {
    const coordinate count = std::min(length, tile_width - x);
    const word cells = ((word{1} << count) - 1) << x;
    for (std::size_t k = 0; k < tiles_.depth(); ++k) {
      word& row = row_[k * tiles_.rows()];
      row = (stored >> k & 1) != 0 ? row | cells : row & ~cells;
    }
    length -= count;
    if (length == 0) return;
    any_point next = row_start_;
    next[0] += tile_width;
    seek(next);
  }
}

void tile_builder::add_bits(any_point start, std::size_t plane, word cells) {
  if (cells != 0) make_room_for(static_cast<any_state>(1U << plane));
  while (cells != 0) {
    start[0] += std::countr_zero(cells);
    cells >>= std::countr_zero(cells);
    const coordinate x = seek(start);
    const word here = cells & ((word{1} << (tile_width - x)) - 1);
    row_[plane * tiles_.rows()] |= here << x;
    cells ^= here;
  }
}

void tile_builder::add_tile(const tile_set& from, std::size_t tile) {
  make_room_for(static_cast<any_state>(1U << (from.depth() - 1)));
  const std::span<word> to = tiles_.words(tiles_.find_or_add(from.key(tile)));
  std::ranges::transform(from.words(tile), to, to.begin(), std::bit_or{});
  row_ = nullptr;
}

std::shared_ptr<const tiled_store> tile_builder::finish() {
  const int states = 1 << tiles_.depth();
  return std::make_shared<const tiled_store>(topology_, std::move(tiles_), background_, states);
}

}  // namespace topolife::detail
