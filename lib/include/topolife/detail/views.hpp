#pragma once

#include <topolife/detail/loop.hpp>
#include <topolife/detail/surroundings.hpp>

#include <functional>

// What stands behind a `neighbourhood`: bytes, or values. The two offer the same.

namespace topolife::detail {

template <cell_state State>
struct byte_view {
  const surroundings* around = nullptr;
  any_state self = 0;

  State neighbour(std::size_t index) const { return static_cast<State>(around->neighbour(index)); }
  State at(std::size_t index) const { return static_cast<State>(around->at(index)); }
  double weight(std::size_t index) const { return around->weight(index); }
  int live() const { return around->live(); }
  int count(State state) const { return fits<any_state>(state) ? around->count(static_cast<any_state>(state)) : 0; }

  template <std::size_t Dimensions>
  State toward(std::span<const coordinate, Dimensions> offset) const {
    return static_cast<State>(around->toward(offset, self));
  }

  std::size_t size() const {
    around->require_own_links();
    return around->measure();
  }

  void begin_walk() const {
    around->was_inspected = around->was_iterated = true;
    size();
    around->noted({question::kind::every_neighbour}, 0);
  }

  template <summand<State> F>
  sum_of<F, State> sum(const F& f) const {
    return around->sum(
        f, [&f](any_state state) { return static_cast<sum_of<F, State>>(std::invoke(f, static_cast<State>(state))); });
  }
};

inline constexpr std::uint32_t trouble_bit = 1U << 31;

/// Those of a run of one of the common degrees.
struct common_weights {
  std::array<double, highest_common_degree> each{};
  /// The same as integers, if they are whole and small.
  std::array<int, highest_common_degree> links{};
  bool are_given;
  bool are_whole = true;
  /// If so, a product with an integer of up to 16 bits fits 32.
  bool are_small = true;

  explicit common_weights(const row_shape& row) : are_given(row.weights != nullptr) {
    constexpr double small = 1 << 15;
    each.fill(1);
    links.fill(1);
    for (std::size_t link = 0; are_given && link < std::min(row.degree, each.size()); ++link) {
      each[link] = row.weights[link];
      are_small = are_small && each[link] > -small && each[link] < small;
      links[link] = are_small ? static_cast<int>(each[link]) : 0;
      are_whole = are_whole && links[link] == each[link];
    }
  }
};

/// A rule of values is only ever called in a row, so all of this is inline.
template <cell_state State>
struct value_view {
  const basic_row<State>* row = nullptr;
  std::size_t place = 0;
  State self{};
  linked_states<State> neighbours{};
  /// Null in the loops that are vectorised, which have `gathered` the neighbours.
  row_sums* sums = nullptr;
  std::span<const State> gathered{};
  /// In those loops a number is always weighed, since a product by 1 costs next to nothing.
  const common_weights* weights = nullptr;
  /// They do not throw where a sum may be in error. They set the top bit here, and the other loop does the row again.
  mutable std::uint32_t troubles = 0;

  bool is_gathered() const { return sums == nullptr; }
  std::size_t degree() const { return is_gathered() ? gathered.size() : row->degree; }
  bool is_degree_watched() const { return !is_gathered() && row->was_measured != nullptr; }

  State neighbour(std::size_t index) const { return is_gathered() ? gathered[index] : neighbours[index]; }

  State at(std::size_t index) const {
    if (index >= degree()) refuse_index(row->cell_at(place), index, degree());
    return neighbour(index);
  }

  double weight(std::size_t index) const {
    at(index);
    size();
    if (is_gathered()) return weights->each[index];
    return row->weights == nullptr ? 1 : row->weights_of(place)[index];
  }

  int live() const {
    return sum([](const State& other) { return other != State{} ? 1 : 0; });
  }

  int count(State state) const {
    return sum([&state](const State& other) { return other == state ? 1 : 0; });
  }

  template <std::size_t Dimensions>
  State toward(std::span<const coordinate, Dimensions> offset) const {
    const int found = row->neighbour_toward(place, offset);
    if (found >= 0) [[likely]]
      return neighbours[static_cast<std::size_t>(found)];
    return found == direction_table::itself ? self : State{};
  }

  std::size_t size() const {
    if (is_degree_watched()) *row->was_measured = true;
    return degree();
  }

  void begin_walk() const { size(); }

  template <summand<State> F>
  sum_of<F, State> sum(const F& f) const {
    const auto term_of = [&f](const State& state) { return static_cast<sum_of<F, State>>(std::invoke(f, state)); };
    if (!is_gathered()) {
      if (is_degree_watched() && !is_zero(term_of(State{}))) size();
      return sums->at(*row, place, f, term_of);
    }
    sum_of<F, State> total = weighed_term(term_of(gathered[0]), 0);
    for (std::size_t link = 1; link < gathered.size(); ++link)
      total = noting_overflow(total, weighed_term(term_of(gathered[link]), link));
    return total;
  }

  template <std::default_initializable Sum>
  Sum weighed_term(const Sum& term, std::size_t link) const {
    if constexpr (std::floating_point<Sum> || complex_number<Sum>) {
      return weighed(term, weights->each[link]);
    } else if constexpr (whole_state<State>) {
      return term;  // Under weights, these have no such loop.
    } else if constexpr (scaled_by_reals<Sum>) {
      return weights->are_given ? weighed(term, weights->each[link]) : term;
    } else if constexpr (std::integral<Sum>) {
      using bits = std::make_unsigned_t<Sum>;
      constexpr bits large = 1 << 16;
      const bool may_overflow = weights->are_given && static_cast<bits>(term) + large >= 2 * large;
      troubles |= may_overflow || !weights->are_whole ? trouble_bit : 0;
      return static_cast<Sum>(static_cast<bits>(term) * static_cast<bits>(weights->links[link]));
    } else if constexpr (scaled_by_integers<Sum>) {
      troubles |= weights->are_whole ? 0 : trouble_bit;
      return term * weights->links[link];
    } else {
      troubles |= weights->are_given ? trouble_bit : 0;
      return term;
    }
  }

  template <std::default_initializable Sum>
  Sum noting_overflow(const Sum& total, const Sum& term) const {
    if constexpr (std::signed_integral<Sum>) {
      using bits = std::make_unsigned_t<Sum>;
      const auto sum = static_cast<Sum>(static_cast<bits>(total) + static_cast<bits>(term));
      // It has overflowed if its sign is that of neither part.
      troubles |=
          static_cast<std::uint32_t>(((total ^ sum) & (term ^ sum)) >> (std::numeric_limits<bits>::digits - 32));
      return sum;
    } else {
      return total + term;
    }
  }
};

/// A rule of integers is given either. In the loop, the compiler sees which.
template <cell_state State>
struct either_view {
  byte_view<State> bytes{};
  const value_view<State>* values = nullptr;

  auto ask(const auto& question) const {
    if constexpr (byte_state<State>) {
      return question(bytes);
    } else if constexpr (whole_state<State>) {
      return values != nullptr ? question(*values) : question(bytes);
    } else {
      return question(*values);
    }
  }
};

}  // namespace topolife::detail
