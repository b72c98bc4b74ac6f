#pragma once

#include <topolife/cell.hpp>
#include <topolife/detail/hash_index.hpp>

#include <span>

namespace topolife::detail {

/// A set of cells, numbered from 0 in the order in which they came. It keeps within the memory budget.
class cell_index {
 public:
  using number = hash_index::number;

  explicit cell_index(const char* purpose) : cells_(purpose), index_(purpose) {}

  /// The cell's number, which is the next if the cell is new.
  number insert(const any_cell& cell);

  /// The same for each of many, which is quicker where the index outgrows the processor's cache.
  void insert_each(std::span<const any_cell> cells, std::vector<number>& numbers);

  std::optional<number> find(const any_cell& cell) const;

  /// The last cell takes the number of the one that goes.
  void remove(number which);

  std::size_t size() const { return cells_.size(); }
  const any_cell& operator[](std::size_t which) const { return cells_[which]; }
  std::span<const any_cell> cells() const { return cells_; }

 private:
  number insert(const any_cell& cell, hash_index::short_hash hash);

  budgeted_vector<any_cell> cells_;
  hash_index index_;
  double heap_bytes_ = 0;  // What the cells own besides, as long strings do.
  reservation heap_;
};

}  // namespace topolife::detail
