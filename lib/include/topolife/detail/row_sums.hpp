#pragma once

#include <topolife/detail/cell_row.hpp>
#include <topolife/detail/sums.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <new>
#include <utility>

// Sums over the neighbours of a whole run at once. Its cells' neighbours lie in columns, so this is vectorised however
// many there are, which a cell's own loop over its neighbours is not.

namespace topolife::detail {

/// The fewest cells in a run that is summed by columns.
inline constexpr std::size_t cells_summed_together = 32;

inline bool has_columns(const row_shape& row) {
  return row.is_run && row.weights_a_cell == 0 && row.length >= cells_summed_together;
}

/// `term_of` takes a state as it is held. Integers must have no weights, and be far from overflowing.
template <std::default_initializable Sum, cell_state Held, std::invocable<const Held&> Term>
[[gnu::noinline, gnu::flatten]] void add_up_columns(const basic_row<Held>& row, const Term term_of, Sum* sums) {
  constexpr std::size_t block = cells_summed_together;
  for (std::size_t done = 0; done < row.length; done += block) {
    const std::size_t start = std::min(done, row.length - block);  // The last block laps the one before.
    std::array<Sum, block> totals{};
    for (std::size_t other = 0; other < row.degree; ++other) {
      const Held* const column = row.column(other) + start;
      if (std::integral<Sum> || row.weights == nullptr) {
        for (std::size_t k = 0; k < block; ++k) totals[k] += term_of(column[k]);
      } else {
        const double weight = row.weights[other];
        for (std::size_t k = 0; k < block; ++k) totals[k] += weighed<Sum>(term_of(column[k]), weight);
      }
    }
    std::ranges::copy(totals, sums + start);
  }
}

/// The same for any row, a cell at a time.
template <std::default_initializable Sum, cell_state Held, std::invocable<const Held&> Term>
[[gnu::noinline, gnu::flatten]] void add_up_lists(const basic_row<Held> row, const Term term_of, Sum* sums) {
  for (std::size_t place = 0; place < row.length; ++place) {
    const linked_states<Held> neighbours = row.neighbours_of(place);
    sums[place] =
        add_up(row.degree, row.weights_of(place), [&](std::size_t link) { return term_of(neighbours[link]); });
  }
}

/// The sums that a rule has asked for in one row.
class row_sums {
 public:
  /// The sum of `f` around one cell. `term_of` is `f` for a state as it is held.
  template <class F, cell_state Held, std::invocable<const Held&> Term>
  auto at(const basic_row<Held>& row, std::size_t place, const F& f, const Term& term_of) {
    using sum = std::invoke_result_t<const Term&, const Held&>;
    if constexpr (is_state_as<F> && std::floating_point<Held>) {
      if (row.sums != nullptr) return term_of(row.sums[place]);
    }
    if constexpr (plain_term<F> && suits_columns<sum>) {
      using wide = std::conditional_t<std::integral<sum> && (sizeof(Held) > 1), std::int64_t, sum>;
      if (pays_for(row) && (!std::integral<sum> || row.weights == nullptr)) {
        if (const wide* const all = table_for<wide>(row, f, term_of)) return narrowed<sum>(all[place]);
      }
    }
    const linked_states<Held> neighbours = row.neighbours_of(place);
    return add_up(row.degree, row.weights_of(place), [&](std::size_t link) { return term_of(neighbours[link]); });
  }

 private:
  static constexpr std::size_t widest_sum = 16;
  static constexpr std::size_t most_tables = 4;
  template <class Sum>
  static constexpr bool suits_columns =
      (std::floating_point<Sum> || complex_number<Sum> || std::same_as<Sum, int>) && sizeof(Sum) <= widest_sum;

  /// The type of a term and, for a pointer to a member, its bits.
  struct key {
    const void* type;
    std::uint64_t member;
    friend bool operator==(const key&, const key&) = default;
  };
  template <class F>
  static inline char type_mark = 0;  // Not constant, so that no two can be merged.

  static bool pays_for(const row_shape& row) {
    constexpr std::size_t most_links = 1 << 20;
    return has_columns(row) && row.degree < most_links;
  }

  template <class Sum, class Wide>
  static Sum narrowed(Wide sum) {
    if constexpr (!std::same_as<Sum, Wide>) {
      if (!std::in_range<Sum>(sum)) refuse_large_sum();
    }
    return static_cast<Sum>(sum);
  }

  /// Null if there is no room for another.
  template <class Sum, class F, cell_state Held, class Term>
  const Sum* table_for(const basic_row<Held>& row, const F& f, const Term& term_of) {
    key wanted{&type_mark<F>, 0};
    if constexpr (std::is_member_object_pointer_v<F>) std::memcpy(&wanted.member, &f, sizeof f);
    std::size_t number = 0;
    while (number < made_ && keys_[number] != wanted) ++number;
    if (number == most_tables) return nullptr;
    Sum* const sums = reinterpret_cast<Sum*>(tables_[number].data());
    if (number == made_) [[unlikely]] {
      add_up_columns(row, term_of, sums);
      keys_[made_++] = wanted;
    }
    return sums;
  }

  std::size_t made_ = 0;
  std::array<key, most_tables> keys_;
  alignas(widest_sum) std::array<std::array<std::byte, widest_sum * longest_row>, most_tables> tables_;
};

}  // namespace topolife::detail
