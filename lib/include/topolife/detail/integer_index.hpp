#pragma once

#include <topolife/cell.hpp>
#include <topolife/detail/hash_index.hpp>

namespace topolife::detail {

/// A `cell_index` for cells of one integer type. It holds only their values, and finds the small ones without hashing.
class integer_index {
 public:
  using number = hash_index::number;

  /// About so many are to come, so values up to that are worth a table. It must still be empty.
  void expect(std::size_t count) { small_ = std::max(small_, count); }

  /// The cell's number, which is the next if the cell is new.
  template <std::integral Integer>
  number insert(Integer cell) {
    const auto value = static_cast<std::uint64_t>(cell);
    if (value < by_value_.size() && by_value_[value] != absent) return by_value_[value];
    to_cell_ = [](std::uint64_t bits) { return any_cell(static_cast<Integer>(bits)); };
    to_value_ = [](const any_cell& one) { return static_cast<std::uint64_t>(one.get<Integer>()); };
    return find_or_add(value);
  }

  std::optional<number> find(const any_cell& cell) const;

  std::size_t size() const { return values_.size(); }
  any_cell operator[](std::size_t which) const { return to_cell_(values_[which]); }

 private:
  static constexpr const char* purpose = "numbering the topology's cells";
  static constexpr number absent = ~number{0};

  number find_or_add(std::uint64_t value);

  budgeted_vector<std::uint64_t> values_{purpose};
  std::size_t small_ = 1 << 12;
  budgeted_vector<number> by_value_{purpose};  // For the values below `small_`.
  budgeted_vector<number> large_{purpose};     // The numbers of the others.
  hash_index by_hash_{purpose};                // Its records are those of `large_`.
  any_cell (*to_cell_)(std::uint64_t) = nullptr;
  std::uint64_t (*to_value_)(const any_cell&) = nullptr;
};

}  // namespace topolife::detail
