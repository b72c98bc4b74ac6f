#pragma once

#include <topolife/cell.hpp>
#include <topolife/state.hpp>

#include <concepts>
#include <cstdint>
#include <span>
#include <type_traits>

// What the loop engine hands to a rule's own loop: a *row* of cells that have the same number of neighbours, in an
// array of states. The types that say where the cells are know nothing of what a state is.
namespace topolife::detail {

struct topology_data;
class row_moment;
class space_trial;

inline constexpr std::size_t longest_row = 1024;

/// Where a neighbour is in the array, from some origin. Sums wrap round, so a link can lead backward.
using array_link = std::uint32_t;

/// Which of a cell's neighbours lies at each offset that is near.
struct direction_table {
  /// What may stand in place of a neighbour's number.
  enum : std::int8_t { missing = -1, itself = -2, not_known = -3 };

  /// For each offset up to `reach` along each axis, with x slowest. Where cells differ, the next one's follow.
  const std::int16_t* places = nullptr;
  std::size_t dimensions = 0;
  std::uint64_t reach = 0;
  std::size_t entries_a_cell = 0;  // Zero if all the cells share them.

  template <std::size_t Dimensions>
  int find(std::size_t cell, std::span<const coordinate, Dimensions> offset) const {
    if (offset.size() != dimensions || places == nullptr) return not_known;
    std::size_t entry = 0;
    for (const coordinate along : offset) {
      const std::uint64_t from_edge = static_cast<std::uint64_t>(along) + reach;
      if (from_edge > 2 * reach) return not_known;
      entry = (entry * ((2 * reach) + 1)) + from_edge;
    }
    return places[(cell * entries_a_cell) + entry];
  }
};

/// A row is a *run*, whose cells are side by side and share one list of links, or else each cell has its own list.
struct row_shape {
  const topology_data* topology = nullptr;
  std::size_t length = 0;
  std::size_t degree = 0;
  bool is_run = false;
  /// Where a run starts in the array.
  array_link start = 0;
  const array_link* links = nullptr;
  /// Those of the first cell's links; or null, where they are all 1. Where cells differ, the next one's follow.
  const double* weights = nullptr;
  std::size_t weights_a_cell = 0;  // Zero if all the cells share them.
  /// See `surroundings::links_are_repeated`.
  bool links_are_repeated = false;
  /// If this is not empty, the row's other cells are to be left alone.
  std::span<const std::uint16_t> picked{};

  /// A cell of the row's kind. If the rule tells cells apart, it is the first of a lattice's run, and any other row has
  /// `each` of its cells.
  const any_cell* cell = nullptr;
  const any_cell* each = nullptr;
  direction_table directions{};

  /// For a rule that takes the moment. Each cell's place among its draws is listed, or else they follow the first.
  row_moment* time = nullptr;
  const std::size_t* draw_places = nullptr;
  std::size_t first_draw_place = 0;
  /// Within a rule that is made of others, how many draws each cell has made.
  std::uint32_t* draws_made = nullptr;

  /// For a rule of values that is being tried on empty space. It answers the rule's tests.
  space_trial* trial = nullptr;
  /// In such a trial, this may be given. It is set if the rule asks anything that depends on the number of neighbours.
  bool* was_measured = nullptr;

  /// How many cells are to be stepped, and the place in the row of each.
  std::size_t wanted() const { return picked.empty() ? length : picked.size(); }
  std::size_t place_of(std::size_t wanted_cell) const { return picked.empty() ? wanted_cell : picked[wanted_cell]; }

  std::size_t draw_place(std::size_t place) const {
    return draw_places != nullptr ? draw_places[place] : first_draw_place + place;
  }

  const double* weights_of(std::size_t place) const { return weights + (place * weights_a_cell); }
  any_cell cell_at(std::size_t place) const;

  /// Which of a cell's neighbours is at an offset; or `direction_table::missing` or `itself`.
  template <std::size_t Dimensions>
  int neighbour_toward(std::size_t place, std::span<const coordinate, Dimensions> offset) const {
    const int found = directions.find(place, offset);
    if (found != direction_table::not_known) [[likely]]
      return found;
    return place_toward(place, any_point(offset));
  }
  /// The same, for an offset that `directions` does not know.
  int place_toward(std::size_t place, const any_point& offset) const;
};

/// One cell's neighbours, where they lie.
template <cell_state State>
struct linked_states {
  const State* array = nullptr;
  array_link origin = 0;
  const array_link* links = nullptr;

  const State& operator[](std::size_t neighbour) const { return array[origin + links[neighbour]]; }
};

template <cell_state State>
struct basic_row : row_shape {
  /// The array that the links lead into, in which each cell is as it looks to its neighbours.
  const State* looks = nullptr;
  /// The row's own cells, one after another.
  const State* selves = nullptr;
  State* next = nullptr;
  /// For a rule that takes a sum of real states: each cell's, if the engine has found them. There are then no links.
  const State* sums = nullptr;
  /// Every look is 0 or 1, so a count is a sum.
  bool is_binary = false;

  linked_states<State> neighbours_of(std::size_t place) const {
    if (is_run) return {looks, start + static_cast<array_link>(place), links};
    return {looks, 0, links + (place * degree)};
  }

  /// For a run: how one of the neighbours looks from each cell in turn.
  const State* column(std::size_t neighbour) const { return looks + (start + links[neighbour]); }
};

/// A row of bytes; or one of values with their type erased, whose links still count whole values.
using cell_row = basic_row<any_state>;

template <cell_state State>
basic_row<State> row_of_values(const cell_row& row) {
  return {{row},
          reinterpret_cast<const State*>(row.looks),
          reinterpret_cast<const State*>(row.selves),
          reinterpret_cast<State*>(row.next),
          reinterpret_cast<const State*>(row.sums)};
}

}  // namespace topolife::detail
