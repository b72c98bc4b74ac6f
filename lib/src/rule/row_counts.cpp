#include <topolife/detail/row_counts.hpp>
#include <topolife/detail/sums.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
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

template <std::predicate<any_state> Test>
int weigh_for_cell(const cell_row& row, std::size_t place, const Test& is_counted) {
  const linked_states<any_state> neighbours = row.neighbours_of(place);
  return add_up(row.degree, row.weights_of(place), [&](std::size_t link) { return int{is_counted(neighbours[link])}; });
}

template <std::predicate<any_state> Test>
void weigh_for_row(const cell_row& row, const Test& is_counted, int* __restrict counts) {
  const std::span weights(row.weights, row.degree);
  const auto size_of = [](double weight) { return std::abs(weight); };
  constexpr double far_from_overflow = 1 << 30;
  if (!row.is_run || row.weights_a_cell != 0 ||
      std::transform_reduce(weights.begin(), weights.end(), 0.0, std::plus{}, size_of) > far_from_overflow) {
    for (std::size_t wanted = 0; wanted < row.wanted(); ++wanted)
      counts[row.place_of(wanted)] = weigh_for_cell(row, row.place_of(wanted), is_counted);
    return;
  }
  const std::size_t length = row.length;
  std::fill_n(counts, length, 0);
  for (std::size_t other = 0; other < row.degree; ++other) {
    const auto links = static_cast<int>(links_for(weights[other]));
    const any_state* const column = row.column(other);
    for (std::size_t place = 0; place < length; ++place) counts[place] += is_counted(column[place]) ? links : 0;
  }
}

constexpr auto is_not_empty = [](any_state state) { return state != 0; };

}  // namespace

const int* row_counts::all(any_state state) {
  int* const counts = tables_.at(tables_made_).data();
  use_of_[state] = static_cast<std::int8_t>(++tables_made_);
  if (row_.weights != nullptr) {
    weigh_for_row(row_, std::bind_front(std::equal_to{}, state), counts);
    return counts;
  }
  const auto& by_degree = row_.is_binary && state <= 1 ? counters_by_degree<true> : counters_by_degree<false>;
  const auto count = row_.is_run ? count_along_run : by_degree[row_.degree < by_degree.size() ? row_.degree : 0];
  count(row_, state, counts);
  return counts;
}

const int* row_counts::all_not_live() {
  if (row_.weights == nullptr) return all(0);
  int* const counts = tables_.front().data();
  weigh_for_row(row_, is_not_empty, counts);
  for (std::size_t wanted = 0; wanted < row_.wanted(); ++wanted)
    counts[row_.place_of(wanted)] = static_cast<int>(row_.degree) - counts[row_.place_of(wanted)];
  return counts;
}

int row_counts::live_by_weight(std::size_t place) const { return weigh_for_cell(row_, place, is_not_empty); }

int row_counts::count_anew(std::size_t place, any_state state) {
  // About so many cells are counted together in the time that one takes alone.
  const std::size_t gain = row_.is_run ? 24 : 3;
  use_of_[state] = static_cast<std::int8_t>(std::max(use_of_[state] - 1, -127));
  const auto asked = static_cast<std::size_t>(-use_of_[state]);
  // The first state to be asked about is often the only one.
  const bool is_popular = (asked > 1 || tables_made_ == 0) && asked * gain > place;
  if (is_popular && tables_made_ < tables_.size()) return all(state)[place];
  if (row_.weights != nullptr) return weigh_for_cell(row_, place, std::bind_front(std::equal_to{}, state));
  return count_for_cell(row_, place, state);
}

}  // namespace topolife::detail
