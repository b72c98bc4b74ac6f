#pragma once

#include <topolife/detail/state_type.hpp>
#include <topolife/detail/world_data.hpp>

#include <functional>
#include <span>

// The operations behind a world whose states need not be bytes. Such a world of integers may still be held as bytes,
// and each of these takes it in either form.

namespace topolife::detail {

struct placed_value {
  any_cell cell;
  any_value state;
};

using placed_values = budgeted_vector<placed_value>;

/// A state given as a function. Each member writes an array of states.
struct value_function {
  const state_type* type = nullptr;
  std::function<void(std::span<const any_cell>, void*)> at_each;
  /// Optional, and faster: so many of a lattice's cells from a point rightward.
  std::function<void(const any_point&, std::size_t, void*)> along_row{};
};

/// A new state from that of a cell in one world, or in each of two.
struct value_map {
  const state_type* first = nullptr;
  const state_type* second = nullptr;
  const state_type* result = nullptr;
  std::function<void(const void* firsts, const void* seconds, std::size_t count, void* results)> apply;
};

world_data world_from(topology_ptr topology, const state_type& type, std::span<const placed_value> cells);
world_data world_from(topology_ptr topology, value_function state);
world_data world_near_origin(topology_ptr topology, std::int64_t radius, const value_function& state);
world_data with_cells(const world_data& world, const state_type& type, std::span<const placed_value> changes);

/// A world of integers, held as bytes. It throws if one does not fit; or, if the world is lazy, does so when asked.
world_data as_bytes(const world_data& world);

/// `second` is null where the map takes one state.
world_data map_values(const world_data& first, const world_data* second, const value_map& f);

void read_states(const world_data& world, const state_type& type, std::span<const any_cell> cells, void* states);
void read_background(const world_data& world, const state_type& type, void* state);

/// Takes some states, and how many cells there are for each: nothing if there is no end to them.
using tally_visitor = std::function<void(const void* states, std::size_t count, std::optional<std::int64_t> times)>;

/// Accounts for every cell of the topology. If it is endless, cells that are like the background may come twice.
void tally_states(const world_data& world, const state_type& type, const tally_visitor& visit);

std::int64_t population_of(const world_data& world, const any_value& state);

template <regular_cell Cell, cell_state State, std::regular_invocable<const Cell&> Function>
value_function erase_value_function(Function function) {
  const auto shared = std::make_shared<const Function>(std::move(function));
  value_function erased{&state_type_of<State>(), [shared](std::span<const any_cell> cells, void* states) {
                          auto* next = static_cast<State*>(states);
                          for (const any_cell& cell : cells) *next++ = checked<State>((*shared)(cell.get<Cell>()));
                        }};
  if constexpr (lattice_point<Cell>) {
    erased.along_row = [shared](const any_point& start, std::size_t count, void* states) {
      auto cell = static_cast<Cell>(start);
      for (State& state : std::span(static_cast<State*>(states), count)) {
        state = checked<State>((*shared)(std::as_const(cell)));
        ++cell[0];
      }
    };
  }
  return erased;
}

/// `Second` is void for a function of one state.
template <cell_state Result, cell_state First, class Second = void, std::copy_constructible Function>
value_map erase_value_map(Function f) {
  value_map erased{.first = &state_type_of<First>(), .result = &state_type_of<Result>(), .apply = {}};
  if constexpr (!std::is_void_v<Second>) erased.second = &state_type_of<Second>();
  erased.apply = [f = std::move(f)](const void* firsts, [[maybe_unused]] const void* seconds, std::size_t count,
                                    void* results) {
    for (std::size_t k = 0; k < count; ++k) {
      const First first = static_cast<const First*>(firsts)[k];
      if constexpr (std::is_void_v<Second>) {
        static_cast<Result*>(results)[k] = std::invoke(f, first);
      } else {
        static_cast<Result*>(results)[k] = std::invoke(f, first, static_cast<const Second*>(seconds)[k]);
      }
    }
  };
  return erased;
}

}  // namespace topolife::detail
