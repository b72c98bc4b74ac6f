#pragma once

#include <topolife/detail/cell_row.hpp>

#include <array>
#include <cstdint>

namespace topolife::detail {

/// How many neighbours of each cell in a row are in a state. Counting for the whole row at once is several times as
/// quick for each cell, so that is done once enough of its cells have asked about the same state.
class row_counts {
 public:
  explicit row_counts(const cell_row& row) : row_(row) {}

  int at(std::size_t place, any_state state) {
    const std::size_t table = table_of_[state];
    return table != 0 ? tables_[table - 1][place] : count_anew(place, state);
  }

  /// For each cell. It is for a loop that asks about one state only.
  const int* all(any_state state);

 private:
  int count_anew(std::size_t place, any_state state);

  const cell_row& row_;
  std::array<std::uint8_t, max_states> table_of_{};  // Counted from 1.
  std::array<std::uint8_t, max_states> times_asked_{};
  std::uint8_t tables_made_ = 0;
  std::array<std::array<int, longest_row>, 16> tables_;
};

}  // namespace topolife::detail
