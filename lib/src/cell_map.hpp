#pragma once

#include <topolife/cell.hpp>
#include <topolife/memory.hpp>

#include <concepts>
#include <string_view>
#include <unordered_map>

namespace topolife::detail {

/// A hash table of cells that keeps within the memory budget.
template <std::regular Value>
class cell_map {
 public:
  explicit cell_map(std::string_view purpose) : purpose_(purpose) {}

  /// The value at `cell`, made if need be.
  Value& operator[](const any_cell& cell) { return insert(cell, Value{}).first; }

  /// The value at `cell`, and whether it has just been made from `value`.
  std::pair<Value&, bool> insert(const any_cell& cell, Value value) {
    const auto [place, is_new] = entries_.try_emplace(cell, value);
    if (is_new) {
      constexpr std::size_t node_and_bucket = sizeof(*place) + 48;
      constexpr std::size_t box = 176;
      const std::size_t each = node_and_bucket + (cell_access::type(cell).is_boxed ? box : 0);
      memory_.grow_to(static_cast<double>(entries_.size() * each), purpose_);
    }
    return {place->second, is_new};
  }

  /// Null if there is none.
  const Value* find(const any_cell& cell) const {
    const auto place = entries_.find(cell);
    return place == entries_.end() ? nullptr : &place->second;
  }

  void erase(const any_cell& cell) { entries_.erase(cell); }
  std::size_t size() const { return entries_.size(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }

  friend bool operator==(const cell_map& left, const cell_map& right) { return left.entries_ == right.entries_; }

 private:
  std::string_view purpose_;
  reservation memory_;
  std::unordered_map<any_cell, Value> entries_;
};

}  // namespace topolife::detail
