#include <topolife/detail/row_counts.hpp>
#include <topolife/detail/sums.hpp>

#include <algorithm>
#include <functional>
#include <utility>

namespace topolife::detail {
namespace {

int count_for_cell(const cell_row& row, std::size_t place, any_state state) {
  const linked_states<any_state> neighbours = row.neighbours_of(place);
  int sum = 0;
  for (std::size_t other = 0; other < row.degree; ++other) sum += neighbours[other] == state ? 1 : 0;
  return sum;
}

/// `Block` cells at a time, in bytes for as long as the sums fit them. The last block laps the one before.
template <std::size_t Block>
void count_in_blocks(const cell_row& row, any_state state, int* counts) {
  constexpr std::size_t most_in_byte = 255;
  for (std::size_t done = 0; done < row.length; done += Block) {
    const std::size_t start = std::min(done, row.length - Block);
    for (std::size_t first = 0; first == 0 || first < row.degree; first += most_in_byte) {
      std::array<std::uint8_t, Block> sums{};
      for (std::size_t other = first; other < std::min(first + most_in_byte, row.degree); ++other) {
        const any_state* const column = row.column(other) + start;
#pragma GCC unroll 1
        for (std::size_t k = 0; k < Block; ++k)
          sums[k] = static_cast<std::uint8_t>(sums[k] + (column[k] == state ? 1 : 0));
      }
      if (first == 0) {
        std::ranges::copy(sums, counts + start);
      } else {
        std::transform(sums.begin(), sums.end(), counts + start, counts + start, std::plus{});
      }
    }
  }
}

void count_along_run(const cell_row& row, any_state state, int* counts) {
  if (row.length >= 16) return count_in_blocks<16>(row, state, counts);
  if (row.length >= 8) return count_in_blocks<8>(row, state, counts);
  for (std::size_t place = 0; place < row.length; ++place) counts[place] = count_for_cell(row, place, state);
}

/// `Degree` is the row's, or 0 if that is known only at run time.
template <std::size_t Degree, bool IsBinary>
void count_by_links(const cell_row& row, any_state state, int* counts) {
  const array_link* links = row.links;
  const any_state* const looks = row.looks;
  const std::size_t degree = Degree != 0 ? Degree : row.degree;
  for (int& count : std::span(counts, row.length)) {
    int sum = 0;
#pragma GCC unroll 4
    for (std::size_t other = 0; other < degree; ++other, ++links)
      sum += IsBinary ? looks[*links] : static_cast<int>(looks[*links] == state);
    count = IsBinary && state == 0 ? static_cast<int>(degree) - sum : sum;
  }
}

template <bool IsBinary>
constexpr auto counters_by_degree = []<std::size_t... Degree>(std::index_sequence<Degree...>) {
  return std::array{count_by_links<Degree, IsBinary>...};
}(std::make_index_sequence<9>{});

}  // namespace

const int* row_counts::all(any_state state) {
  int* const counts = tables_.at(tables_made_).data();
  use_of_[state] = static_cast<std::int8_t>(++tables_made_);
  const auto& by_degree = row_.is_binary && state <= 1 ? counters_by_degree<true> : counters_by_degree<false>;
  const auto count = row_.is_run ? count_along_run : by_degree[row_.degree < by_degree.size() ? row_.degree : 0];
  count(row_, state, counts);
  return counts;
}

int row_counts::live_by_weight(std::size_t place) const {
  const linked_states<any_state> neighbours = row_.neighbours_of(place);
  return add_up(row_.degree, row_.weights_of(place), [&](std::size_t link) { return int{neighbours[link] != 0}; });
}

int row_counts::count_anew(std::size_t place, any_state state) {
  if (row_.weights != nullptr) {
    const linked_states<any_state> neighbours = row_.neighbours_of(place);
    return add_up(row_.degree, row_.weights_of(place),
                  [&](std::size_t link) { return int{neighbours[link] == state}; });
  }
  // About so many cells are counted together in the time that one takes alone.
  const std::size_t gain = row_.is_run ? 24 : 3;
  use_of_[state] = static_cast<std::int8_t>(std::max(use_of_[state] - 1, -127));
  const auto asked = static_cast<std::size_t>(-use_of_[state]);
  // The first state to be asked about is often the only one.
  const bool is_popular = (asked > 1 || tables_made_ == 0) && asked * gain > place;
  if (is_popular && tables_made_ < tables_.size()) return all(state)[place];
  return count_for_cell(row_, place, state);
}

}  // namespace topolife::detail
