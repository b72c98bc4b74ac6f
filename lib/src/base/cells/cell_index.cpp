#include <topolife/detail/cell_index.hpp>

#include "base/threads/interruption.hpp"

namespace topolife::detail {
namespace {

hash_index::short_hash short_hash_of(const any_cell& cell) { return hash_index::shorten(cell_access::hash(cell)); }

}  // namespace

cell_index::number cell_index::insert(const any_cell& cell) { return insert(cell, short_hash_of(cell)); }

/// Each pass starts to fetch what the next will read. Until the last, `numbers` holds the hashes.
void cell_index::insert_each(std::span<const any_cell> cells, std::vector<number>& numbers) {
  static_assert(std::same_as<number, hash_index::short_hash>);
  numbers.resize(cells.size());
  for (std::size_t k = 0; k < cells.size(); ++k) index_.prefetch(numbers[k] = short_hash_of(cells[k]));
  for (const hash_index::short_hash hash : numbers) {
    if (const auto likely = index_.find(hash, [](number /*known*/) { return true; }))
      __builtin_prefetch(&cells_[*likely]);
  }
  for (std::size_t k = 0; k < cells.size(); ++k) numbers[k] = insert(cells[k], numbers[k]);
}

cell_index::number cell_index::insert(const any_cell& cell, hash_index::short_hash hash) {
  heed_interruption();
  const auto append = [&] {
    if (const auto bytes = static_cast<double>(cell_access::heap_bytes(cell)); bytes != 0) {
      // Twice over, since a list that grows copies its cells.
      heap_.grow_to(2 * (heap_bytes_ += bytes), cells_.get_allocator().purpose);
    }
    cells_.push_back(cell);
  };
  return index_.find_or_add(hash, [&](number known) { return cells_[known] == cell; }, append);
}

std::optional<cell_index::number> cell_index::find(const any_cell& cell) const {
  return index_.find(short_hash_of(cell), [&](number known) { return cells_[known] == cell; });
}

void cell_index::remove(number which) {
  index_.remove(short_hash_of(cells_[which]), which, short_hash_of(cells_.back()));
  heap_bytes_ -= static_cast<double>(cell_access::heap_bytes(cells_[which]));
  cells_[which] = cells_.back();
  cells_.pop_back();
}

}  // namespace topolife::detail
