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
    const int use = use_of_[state];  // NOLINT(bugprone-signed-char-misuse): it is a number.
    return use > 0 ? tables_[static_cast<std::size_t>(use - 1)][place] : count_anew(place, state);
  }

  /// How many are not empty.
  int live_at(std::size_t place) {
    return row_.weights == nullptr ? static_cast<int>(row_.degree) - at(place, 0) : live_by_weight(place);
  }
  /// For each cell, its degree less `live_at`. Without weights, that is the count of empty neighbours. It is for a loop
  /// that asks nothing else.
  const int* all_not_live();

 private:
  const int* all(any_state state);
  int count_anew(std::size_t place, any_state state);
  int live_by_weight(std::size_t place) const;

  const cell_row& row_;
  /// For each state, the number of its table, from 1; or else minus the times that it has been asked about.
  std::array<std::int8_t, max_states> use_of_{};
  std::size_t tables_made_ = 0;
  std::array<std::array<int, longest_row>, 16> tables_;
};

}  // namespace topolife::detail
