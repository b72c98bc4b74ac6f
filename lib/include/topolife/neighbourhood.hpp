#pragma once

#include <topolife/cell.hpp>
#include <topolife/state.hpp>

#include <range/v3/iterator/basic_iterator.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace topolife {
namespace detail {

struct topology_data;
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
    chance,           // Whether draw number `subject`, from `seed`, is below `threshold` in 2^64.
    presence          // Whether there is a cell here at all. Only circuits ask this.
  };

  kind what;
  std::size_t subject = 0;
  std::uint64_t threshold = 0;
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

/// What a rule is shown of one cell.
struct surroundings {
  const topology_data* topology;
  const any_cell* cell;
  std::span<const any_state> states;

  /// No cell is known, so these stand for any number of empty neighbours. Asking how many throws `unknown_degree`.
  bool is_any_degree = false;

  /// If this is set, each question is added to it, with its answer.
  answered_questions* transcript = nullptr;

  /// `cell` only stands for others of its degree. Off a lattice, looking in a direction then throws `unknown_cell`.
  bool is_example = false;
  occasion when{};
  /// The cell is really so much further along x than `cell`.
  std::size_t further = 0;

  /// That of the rule, or of the part of it that is now being called; and how many draws have been made.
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

  /// From a copy that a rule was shown in place of this.
  void take_notes_from(const surroundings& copy) const;

  any_state at(const any_point& offset) const;
  bool passes(const cell_test& test) const;
  any_state at(std::size_t index) const {
    was_inspected = was_indexed = true;
    if (is_any_degree) return 0;
    if (index >= states.size()) refuse_index(*cell, index, states.size());
    return noted({question::kind::neighbour, index}, states[index]);
  }

  int count(any_state state) const {
    if (state == 0) {
      had_empties_counted = true;
      measured();
    }
    // A sum that is known to fit a byte lets the compiler do a whole vector of cells at once.
    const int total = states.size() < 256 ? count_in<std::uint8_t>(state) : count_in<int>(state);
    return noted({question::kind::count, state}, total);
  }

  int live() const { return noted({question::kind::live}, static_cast<int>(states.size()) - count_in<int>(0)); }

  template <std::integral Total>
  Total count_in(any_state state) const {
    Total total = 0;
    for (const any_state other : states) total = static_cast<Total>(total + (other == state ? 1 : 0));
    return total;
  }

  template <std::integral Answer>
  Answer noted(const question& asked, Answer answer) const {
    if (transcript != nullptr) add_to_transcript(*transcript, asked, static_cast<std::size_t>(answer));
    return answer;
  }

  static void add_to_transcript(answered_questions& list, question asked, std::size_t answer);

  std::span<const any_state> measured() const {
    if (is_any_degree) throw unknown_degree{};
    was_measured = true;
    noted({question::kind::degree}, states.size());
    return states;
  }
};

}  // namespace detail

/// The states of a cell's neighbours, in the topology's order. It is a view, valid during the call to the rule.
template <cell_state State>
class neighbourhood {
  struct cursor {
    const any_state* place = nullptr;

    State read() const { return static_cast<State>(*place); }
    bool equal(const cursor& other) const { return place == other.place; }
    std::ptrdiff_t distance_to(const cursor& other) const { return other.place - place; }
    void next() { ++place; }
    void prev() { --place; }
    void advance(std::ptrdiff_t distance) { place += distance; }
  };

 public:
  using iterator = ranges::basic_iterator<cursor>;

  explicit neighbourhood(const detail::surroundings& around) : around_(&around) {}

  /// How many neighbours are in `state`.
  int count(State state) const { return around_->count(detail::erase_state(state)); }

  /// Where cells are points, the state of the neighbour in a direction; empty if it is missing.
  State at(const any_point& offset) const { return static_cast<State>(around_->at(offset)); }

  /// The state of the neighbour at this place in the topology's list. Throws past the end.
  State operator[](std::size_t index) const { return static_cast<State>(around_->at(index)); }

  std::size_t size() const { return around_->measured().size(); }
  iterator begin() const {
    around_->was_inspected = around_->was_iterated = true;
    const any_state* const first = around_->measured().data();
    around_->noted({detail::question::kind::every_neighbour}, 0);
    return iterator(cursor{first});
  }
  iterator end() const { return begin() + static_cast<std::ptrdiff_t>(size()); }

 private:
  const detail::surroundings* around_;
};

}  // namespace topolife
