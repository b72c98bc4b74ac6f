#pragma once

#include <topolife/cell.hpp>
#include <topolife/state.hpp>

#include <range/v3/iterator/basic_iterator.hpp>

#include <algorithm>
#include <cstddef>
#include <span>

namespace topolife {
namespace detail {

struct topology_data;

/// What a rule is shown of one cell.
struct surroundings {
  const topology_data* topology;
  const any_cell* cell;
  std::span<const any_state> states;

  /// No cell is known, so these stand for any number of empty neighbours. Asking how many throws `unknown_degree`.
  bool is_any_degree = false;

  /// Set once the rule asks anything that tells an empty neighbour from a missing one.
  mutable bool was_measured = false;
  /// Set once it asks outright how many are empty.
  mutable bool had_empties_counted = false;
  /// Set once it asks which neighbour is in which state.
  mutable bool was_inspected = false;

  struct unknown_degree : std::exception {};

  any_state at(const any_point& offset) const;
  any_state at(std::size_t index) const;

  std::span<const any_state> measured() const {
    if (is_any_degree) throw unknown_degree{};
    was_measured = true;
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
  int count(State state) const {
    around_->had_empties_counted |= state == State{};
    const auto states = state == State{} ? around_->measured() : around_->states;
    return static_cast<int>(std::count(states.begin(), states.end(), detail::erase_state(state)));
  }

  /// On a lattice, the state in a direction of the stencil; empty past an open edge.
  State at(const any_point& offset) const { return static_cast<State>(around_->at(offset)); }

  /// The state of the neighbour at this place in the topology's list. Throws past the end.
  State operator[](std::size_t index) const { return static_cast<State>(around_->at(index)); }

  std::size_t size() const { return around_->measured().size(); }
  iterator begin() const {
    around_->was_inspected = true;
    return iterator(cursor{around_->measured().data()});
  }
  iterator end() const { return begin() + static_cast<std::ptrdiff_t>(size()); }

 private:
  const detail::surroundings* around_;
};

}  // namespace topolife
