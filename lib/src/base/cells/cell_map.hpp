#pragma once

#include <topolife/detail/cell_index.hpp>

#include <concepts>

namespace topolife::detail {

/// A hash table of cells that keeps within the memory budget.
template <std::regular Value>
class cell_map {
 public:
  explicit cell_map(const char* purpose) : cells_(purpose), values_(purpose) {}

  /// The value at `cell`, made if need be.
  Value& operator[](const any_cell& cell) {
    if (values_.size() == cells_.size()) values_.emplace_back();
    return values_[cells_.insert(cell)];
  }

  /// Null if there is none.
  const Value* find(const any_cell& cell) const {
    const std::optional<cell_index::number> which = cells_.find(cell);
    return which ? &values_[*which] : nullptr;
  }

  void erase(const any_cell& cell) {
    const std::optional<cell_index::number> which = cells_.find(cell);
    if (!which) return;
    cells_.remove(*which);
    values_[*which] = values_[cells_.size()];
    values_.resize(cells_.size());
  }

  std::size_t size() const { return cells_.size(); }
  std::span<const any_cell> cells() const { return cells_.cells(); }

  /// In the order of `cells`.
  std::span<const Value> values() const { return std::span(values_).first(size()); }

  template <std::invocable<const any_cell&, const Value&> Visitor>
  void for_each(const Visitor& visit) const {
    for (std::size_t which = 0; which < size(); ++which) visit(cells_[which], values_[which]);
  }

 private:
  cell_index cells_;
  budgeted_vector<Value> values_;  // There may be one to spare, ready for the next cell.
};

}  // namespace topolife::detail
