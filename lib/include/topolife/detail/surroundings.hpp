#pragma once

#include <topolife/cell.hpp>
#include <topolife/detail/cell_row.hpp>
#include <topolife/detail/row_counts.hpp>
#include <topolife/detail/row_sums.hpp>
#include <topolife/state.hpp>

#include <concepts>
#include <cstdint>
#include <exception>
#include <span>
#include <utility>
#include <vector>

namespace topolife::detail {

struct cell_test;
class rule_clock;

/// Something that a rule can ask about a cell or its neighbours, whose answer is a small number.
struct question {
  enum class kind : std::uint8_t {
    own_state,        // Only a decision graph asks this, since a rule is given it.
    count,            // How many are in the state `subject`.
    neighbour,        // The state of the one at place `subject` in the stencil.
    every_neighbour,  // In a transcript, it stands for a `neighbour` at each place.
    live,             // How many are not empty.
    degree,           // How many there are.
    cell_class,       // The cell's class in the stencil.
    test,             // Whether the cell passes `test`.
    phase,            // The generation modulo `subject`.
    generation,       // Its answer is left as 0, since no tree can hold it.
    chance,           // Whether draw number `subject` is below `threshold` in 2^64.
    presence          // Whether there is a cell here at all. Only circuits ask this.
  };

  kind what;
  std::size_t subject = 0;
  std::uint64_t threshold = 0;
  /// That of the draw, exclusive-ored with the whole rule's, so that one graph serves every seed.
  std::uint64_t seed = 0;
  const cell_test* test = nullptr;

  bool is_count() const { return what == kind::count || what == kind::live; }

  friend auto operator<=>(const question&, const question&) = default;
};

using answered_questions = std::vector<std::pair<question, std::size_t>>;

/// When a rule is being called.
struct occasion {
  std::int64_t generation = 0;
  /// It is told what the rule asks about time, if it is set.
  rule_clock* clock = nullptr;
  /// If this is set, draws and tests take their answers from it, and fail where it has none.
  const answered_questions* script = nullptr;
};

[[noreturn]] void refuse_index(const any_cell& cell, std::size_t index, std::size_t degree);

/// Where the loop has got to.
struct place_in_loop {
  bool is_looping = false;
  const cell_row* row = nullptr;
  std::size_t place = 0;
  linked_states<any_state> neighbours{};
  /// Null where the neighbours have been gathered.
  row_counts* counts = nullptr;
  std::size_t degree = 0;
  row_moment* time = nullptr;
  std::size_t draw_place = 0;
  /// Null where `counts` is.
  row_sums* sums = nullptr;
};

/// What a rule is shown of one cell. In the loop, all that it asks is answered inline, and only `loop` need be set.
/// Otherwise the rule is called for this cell alone, and may be on trial, with its questions noted.
///
/// What is inline must never give this one's address to what is not, but only a copy. Otherwise the compiler cannot
/// tell that it is in the loop, and has to build all of this in memory for every cell.
struct surroundings {
  const topology_data* topology = nullptr;
  const any_cell* cell = nullptr;
  std::span<const any_state> states{};
  /// No cell is known, so these stand for any number of empty neighbours. Asking how many throws `unknown_degree`.
  bool is_any_degree = false;
  /// If this is set, each question is added to it, with its answer.
  answered_questions* transcript = nullptr;
  /// `cell` only stands for others of its degree. Off a lattice, looking in a direction then throws `unknown_cell`.
  bool is_example = false;
  occasion when{};
  /// One for each of `states`; or null, where they are all 1.
  mutable const double* weights = nullptr;
  /// The topology stands in for one with whole weights, by repeating each link. Only counts and sums can be answered,
  /// and any question about single links throws `links_wanted`.
  mutable bool links_are_repeated = false;
  place_in_loop loop{};

  /// That of the whole rule, and of the part of it that is now being called; and how many draws have been made.
  mutable std::uint64_t whole_seed = 0;
  mutable std::uint64_t seed = 0;
  mutable std::size_t draws = 0;

  /// Set once the rule asks anything that tells an empty neighbour from a missing one.
  mutable bool was_measured = false;
  /// Set once it asks outright how many are empty.
  mutable bool had_empties_counted = false;
  /// Set once it asks which neighbour is in which state.
  mutable bool was_inspected = false;
  /// Set once it asks for a neighbour by its place in the list, or walks through them all.
  mutable bool was_indexed = false;
  mutable bool was_iterated = false;

  struct unknown_degree : std::exception {};
  struct unknown_cell : std::exception {};
  struct links_wanted : std::exception {};

  /// From a copy that a rule was shown in place of this.
  void take_notes_from(const surroundings& copy) const;

  /// These two are not for the loop.
  any_state at(const any_point& offset, any_state self = 0) const;
  bool passes(const cell_test& test) const;

  template <std::size_t Dimensions>
  any_state toward(std::span<const coordinate, Dimensions> offset, any_state self) const {
    if (!loop.is_looping) {
      const surroundings copy = *this;
      const any_state state = copy.at(any_point(offset), self);
      was_inspected = copy.was_inspected;
      return state;
    }
    was_inspected = true;
    const int place = loop.row->neighbour_toward(loop.place, offset);
    if (place >= 0) [[likely]]
      return loop.neighbours[static_cast<std::size_t>(place)];
    return place == direction_table::itself ? self : any_state{0};
  }

  any_state at(std::size_t index) const {
    require_own_links();
    was_inspected = was_indexed = true;
    if (is_any_degree) return 0;
    if (index >= degree()) refuse_index(loop.is_looping ? loop.row->cell_at(loop.place) : *cell, index, degree());
    return noted({question::kind::neighbour, index}, neighbour(index));
  }

  int count(any_state state) const {
    if (state == 0) {
      had_empties_counted = true;
      measure();
    }
    return noted({question::kind::count, state}, count_unnoted(state));
  }

  int live() const { return noted({question::kind::live}, live_unnoted()); }

  double weight(std::size_t index) const {
    at(index);
    was_measured = true;
    const double* const all = link_weights();
    return all != nullptr ? all[index] : 1;
  }

  /// `term_of` is `f` for a byte.
  template <class F, std::invocable<any_state> Term>
  auto sum(const F& f, const Term& term_of) const {
    // Unless it is exact, its last digit may depend on which neighbour is in which state.
    constexpr bool is_by_counts = plain_term<F> || std::integral<std::invoke_result_t<const Term&, any_state>>;
    if constexpr (!is_by_counts) {
      require_own_links();
      was_inspected = was_iterated = true;
    }
    if constexpr (!plain_term<F>) {
      const bool sees_empties = !loop.is_looping && (is_any_degree || std::ranges::count(states, 0) > 0);
      if (loop.is_looping || (sees_empties && !is_zero(term_of(0)))) {
        had_empties_counted = true;
        measure();
      }
    }
    if (transcript != nullptr) note_sum(*transcript, states, !plain_term<F>, is_by_counts);
    if (!is_gathered()) return loop.sums->at(*loop.row, loop.place, f, term_of);
    return add_up(states.size(), weights, [&](std::size_t link) { return term_of(states[link]); });
  }

  /// The degree, as a question.
  std::size_t measure() const {
    if (is_any_degree) throw unknown_degree{};
    was_measured = true;
    return noted({question::kind::degree}, degree());
  }

  template <std::integral Answer>
  Answer noted(const question& asked, Answer answer) const {
    if (transcript != nullptr) add_to_transcript(*transcript, asked, static_cast<std::size_t>(answer));
    return answer;
  }

  static void add_to_transcript(answered_questions& list, question asked, std::size_t answer);
  static void note_sum(answered_questions& list, std::span<const any_state> states, bool needs_degree,
                       bool is_by_counts);

  void require_own_links() const {
    if (is_gathered() ? links_are_repeated : loop.row->links_are_repeated) throw links_wanted{};
  }

  // The rest note nothing.

  bool is_gathered() const { return loop.counts == nullptr; }
  std::size_t degree() const { return is_gathered() ? states.size() : loop.degree; }
  any_state neighbour(std::size_t index) const { return is_gathered() ? states[index] : loop.neighbours[index]; }

  const double* link_weights() const { return is_gathered() ? weights : loop.row->weights_of(loop.place); }
  int live_unnoted() const {
    if (!is_gathered()) return loop.counts->live_at(loop.place);
    if (weights == nullptr) return static_cast<int>(states.size()) - count_unnoted(0);
    return add_up(states.size(), weights, [this](std::size_t link) { return int{states[link] != 0}; });
  }
  int count_unnoted(any_state state) const {
    if (!is_gathered()) return loop.counts->at(loop.place, state);
    if (weights != nullptr)
      return add_up(states.size(), weights, [&](std::size_t link) { return int{states[link] == state}; });
    // A sum that is known to fit a byte lets the compiler do a whole vector of cells at once.
    return states.size() < 256 ? count_in<std::uint8_t>(state) : count_in<int>(state);
  }

  template <std::integral Total>
  Total count_in(any_state state) const {
    Total total = 0;
    for (const any_state other : states) total = static_cast<Total>(total + (other == state ? 1 : 0));
    return total;
  }
};

}  // namespace topolife::detail
