#pragma once

#include <topolife/detail/access.hpp>
#include <topolife/detail/value_data.hpp>
#include <topolife/detail/world_data.hpp>
#include <topolife/space.hpp>
#include <topolife/state.hpp>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <ranges>
#include <utility>

namespace topolife {

namespace detail {

/// A range of pairs of a cell and its state, such as a `std::map`.
template <class Range, class Cell>
concept range_of_states =
    std::ranges::input_range<Range> && !range_of<Range, Cell> && requires(std::ranges::range_value_t<Range> entry) {
      { entry.first } -> std::convertible_to<Cell>;
      requires cell_state<decltype(entry.second)>;
    };

}  // namespace detail

/// A pure function from a cell to its state. What is also a range of cells is read as that range.
template <class F, class Cell>
concept state_function = !detail::range_of<F&, Cell> && std::copy_constructible<F> &&
                         cell_state<std::remove_cvref_t<std::invoke_result_t<const F&, const Cell&>>>;

namespace detail {

// These name the mistake in a compiler's message, which would otherwise list every way to make a world.

template <class T>
concept of_unhashable_cells = takes<T, 1> && !regular_cell<parameter_of<T, 0>>;

template <class T>
concept not_a_topology = !topology<T> && !of_unhashable_cells<T> && !std::same_as<T, access::from_data>;

template <class T, class Cell>
concept no_start = !range_of<T, Cell> && !range_of_states<T, Cell> && !state_function<std::decay_t<T>, Cell>;
template <class T, class Cell>
concept gives_bad_states = no_start<T, Cell> && (std::invocable<const std::decay_t<T>&, const Cell&> ||
                                                 requires(std::ranges::range_value_t<T> entry) {
                                                   { entry.first } -> std::convertible_to<Cell>;
                                                 });
template <class T, class Cell>
concept not_a_state = no_start<T, Cell> && !gives_bad_states<T, Cell>;

template <class State>
concept has_state_one = whole_state<State> || std::floating_point<State> || complex_number<State>;

/// A function that gives only bytes is erased as such, even for a world that may come to hold more.
template <regular_cell Cell, cell_state State, state_function<Cell> Function>
auto erase_start(Function state) {
  using result = std::remove_cvref_t<std::invoke_result_t<const Function&, const Cell&>>;
  if constexpr (!whole_state<State> || !(byte_state<State> || byte_state<result>)) {
    return erase_value_function<Cell, State>(std::move(state));
  } else if constexpr (std::same_as<result, State> || std::same_as<result, bool>) {
    return erase_predicate<Cell>(std::move(state));
  } else {
    return erase_predicate<Cell>([state = std::move(state)](const Cell& cell) { return erase_as<State>(state(cell)); });
  }
}

}  // namespace detail

/// A topology and the state of each of its cells. Worlds are immutable values: copies are cheap and share storage,
/// and any thread may read one.
template <regular_cell Cell, cell_state State = bool>
class world {
  /// Not deduced from, so that the guides below decide the state's type.
  using home = std::type_identity_t<space<Cell>>;

 public:
  using cell_type = Cell;
  using state_type = State;

  /// Every cell is empty.
  world(const home& topology) : data_(made_of(topology, empty_list())) {}

  /// The listed cells are in state 1. One that is not in the topology is an error.
  world(const home& topology, std::initializer_list<Cell> live)
    requires detail::has_state_one<State>
      : data_(made_of(topology, placed(live, static_cast<State>(1)))) {}

  template <detail::range_of<Cell> Cells>
    requires detail::has_state_one<State>
  world(const home& topology, Cells&& live) : data_(made_of(topology, placed(live, static_cast<State>(1)))) {}

  template <detail::range_of_states<Cell> States>
  world(const home& topology, States&& states) : data_(made_of(topology, placed(states))) {}

  /// A finite world samples `state` now. An infinite one keeps a copy, and may call it later and from any thread.
  template <state_function<Cell> Function>
  world(const home& topology, Function state)
      : data_(detail::world_from(detail::access::data(topology), detail::erase_start<Cell, State>(std::move(state)))) {}

  template <detail::not_a_topology Wrong, class Any = std::initializer_list<int>>
  world(Wrong, Any&&) = delete;  // A topology takes a cell of one named type, and gives a range of such cells.

  template <detail::of_unhashable_cells Wrong>
  world(Wrong, std::initializer_list<cell_of<Wrong>> = {}) = delete;  // A cell's type needs == and a std::hash.
  template <detail::of_unhashable_cells Wrong, class Any>
  world(Wrong, Any&&) = delete;  // A cell's type needs == and a std::hash.

  template <detail::not_a_state<Cell> Wrong>
  world(const home&, Wrong&&) = delete;  // A state is a range of cells, or takes one and gives a cell_state.
  template <detail::gives_bad_states<Cell> Wrong>
  world(const home&, Wrong&&) = delete;  // The type of the states needs ==, and must be trivially copyable.

  /// Forgets the type of the cells, of the states, or both. `as` goes the other way. States whose type is forgotten
  /// must be integers from 0 to 255.
  template <detail::widens_to<Cell> OtherCell, cell_state OtherState>
    requires std::same_as<State, OtherState> || (std::same_as<State, any_state> && detail::whole_state<OtherState>)
  world(const world<OtherCell, OtherState>& other)
      : data_(std::same_as<State, OtherState> ? detail::access::data(other)
                                              : detail::as_bytes(detail::access::data(other))) {}

  /// The state of a cell; empty for one that is not in the topology.
  State operator()(const Cell& cell) const {
    if constexpr (detail::byte_state<State>) {
      return static_cast<State>(detail::state_at(data_, any_cell(cell)));
    } else {
      State state{};
      detail::read_states(data_, detail::state_type_of<State>(), std::array{any_cell(cell)}, &state);
      return state;
    }
  }

  space<Cell> topology() const { return detail::access::face<space<Cell>>(data_.topology); }
  std::int64_t generation() const { return data_.generation; }

  /// A copy with one cell changed. It costs a copy of the cells, so change many at once.
  [[nodiscard]] world with(const Cell& cell, detail::state_argument<State> state) const {
    return with(std::span(&cell, 1), state);
  }

  [[nodiscard]] world with(std::initializer_list<Cell> cells, detail::state_argument<State> state) const {
    return with(std::span(cells), state);
  }

  template <detail::range_of<Cell> Cells>
    requires(!std::convertible_to<Cells, Cell>)
  [[nodiscard]] world with(Cells&& cells, detail::state_argument<State> state) const {
    return changed(placed(cells, state));
  }

  template <detail::range_of_states<Cell> States>
  [[nodiscard]] world with(States&& states) const {
    return changed(placed(states));
  }

  /// The same cells under another generation number.
  [[nodiscard]] world renumbered(std::int64_t generation) const {
    return {detail::access::from_data{}, detail::with_generation(data_, generation)};
  }

  /// Compares the cells, and not the generation numbers. Throws if they have no end. Here a NaN is equal to a NaN.
  friend bool operator==(const world& left, const world& right) { return detail::same_cells(left.data_, right.data_); }

 private:
  friend detail::access;
  world(detail::access::from_data /*tag*/, detail::world_data data) : data_(std::move(data)) {}

  static constexpr bool is_byte = detail::byte_state<State>;
  using cell_list = std::conditional_t<is_byte, detail::placed_states, detail::placed_values>;

  static cell_list empty_list() { return cell_list("the list of cells"); }

  template <detail::range_of<Cell> Cells>
  static cell_list placed(Cells&& cells, State state) {
    cell_list list = empty_list();
    for (auto&& cell : cells) append(list, cell, state);
    return list;
  }

  template <detail::range_of_states<Cell> States>
  static cell_list placed(States&& states) {
    cell_list list = empty_list();
    for (auto&& [cell, state] : states) append(list, cell, detail::checked<State>(state));
    return list;
  }

  static void append(cell_list& list, const Cell& cell, State state) {
    if constexpr (is_byte) {
      list.push_back({any_cell(cell), static_cast<any_state>(state)});
    } else {
      list.push_back({any_cell(cell), detail::any_value::of(state)});
    }
  }

  static detail::world_data made_of(const home& topology, const cell_list& list) {
    if constexpr (is_byte) {
      return detail::world_from(detail::access::data(topology), list);
    } else {
      return detail::world_from(detail::access::data(topology), detail::state_type_of<State>(), list);
    }
  }

  world changed(const cell_list& list) const {
    if constexpr (is_byte) {
      return {detail::access::from_data{}, detail::with_cells(data_, list)};
    } else {
      return {detail::access::from_data{}, detail::with_cells(data_, detail::state_type_of<State>(), list)};
    }
  }

  detail::world_data data_;
};

template <topology Topology>
world(Topology) -> world<cell_of<Topology>>;

template <topology Topology>
world(Topology, std::initializer_list<cell_of<Topology>>) -> world<cell_of<Topology>>;

template <topology Topology, detail::range_of<cell_of<Topology>> Cells>
world(Topology, Cells&&) -> world<cell_of<Topology>>;

template <topology Topology, detail::range_of_states<cell_of<Topology>> States>
world(Topology, States&&) -> world<cell_of<Topology>, decltype(std::ranges::range_value_t<States>::second)>;

template <topology Topology, state_function<cell_of<Topology>> Function>
world(Topology, Function)
    -> world<cell_of<Topology>, std::remove_cvref_t<std::invoke_result_t<const Function&, const cell_of<Topology>&>>>;

template <detail::not_a_topology Wrong, class Any = std::initializer_list<int>>
world(Wrong, Any&&) -> world<int>;

template <detail::of_unhashable_cells Wrong>
world(Wrong, std::initializer_list<cell_of<Wrong>> = {}) -> world<int>;

template <detail::of_unhashable_cells Wrong, class Any>
world(Wrong, Any&&) -> world<int>;

template <topology Topology, detail::no_start<cell_of<Topology>> Wrong>
world(Topology, Wrong&&) -> world<cell_of<Topology>>;

/// A world of any cells and any states, as a file gives it. It evolves by the same engines at the same speed.
using any_world = world<any_cell, any_state>;

/// A world that has `state` within `radius` links of the topology's origin, and is empty beyond: a patch of soup.
template <topology Topology, state_function<cell_of<Topology>> Function>
auto patch(const Topology& neighbours_of, std::int64_t radius, Function state) {
  using cell = cell_of<Topology>;
  using result = std::remove_cvref_t<std::invoke_result_t<const Function&, const cell&>>;
  return detail::access::face<world<cell, result>>(detail::world_near_origin(
      detail::access::data(space<cell>(neighbours_of)), radius, detail::erase_start<cell, result>(std::move(state))));
}

/// The same world with states of another type; as `bool`, every state but empty is alive. A state that does not fit is
/// an error, and a fraction is dropped.
template <cell_state To, regular_cell Cell, cell_state State>
world<Cell, To> as(const world<Cell, State>& source) {
  const detail::world_data& data = detail::access::data(source);
  const auto result = detail::access::face<world<Cell, To>, detail::world_data>;
  if constexpr (std::same_as<To, State>) {
    return source;
  } else if constexpr (std::same_as<To, bool> && detail::byte_state<State>) {
    return result(detail::flattened(data));
  } else if constexpr (detail::byte_state<State> &&
                       (detail::byte_state<To> || (detail::whole_state<To> && sizeof(To) > 1))) {
    return result(data);
  } else if constexpr (detail::byte_state<To> && !std::same_as<To, bool> && detail::whole_state<State>) {
    return result(detail::as_bytes(data));
  } else {
    const auto convert = [](const State& state) {
      if constexpr (std::same_as<To, bool>) {
        return state != State{};
      } else {
        return detail::checked<To>(state);
      }
    };
    return result(detail::map_values(data, nullptr, detail::erase_value_map<To, State>(convert)));
  }
}

/// Also recovers the type of the cells, or throws: `as<point<2>, bool>(opened.world)`.
template <regular_cell ToCell, cell_state To, regular_cell Cell, cell_state State>
  requires detail::widens_to<ToCell, Cell>
world<ToCell, To> as(const world<Cell, State>& source) {
  detail::require_cell_type<ToCell>(*detail::access::data(source).topology);
  return detail::access::face<world<ToCell, To>>(detail::access::data(as<To>(source)));
}

}  // namespace topolife

/// Worlds that are equal have equal hashes, in whatever form they are held. Throws if the cells have no end.
template <topolife::regular_cell Cell, topolife::cell_state State>
struct std::hash<topolife::world<Cell, State>> {
  std::size_t operator()(const topolife::world<Cell, State>& w) const {
    return topolife::detail::hash_of(topolife::detail::access::data(w));
  }
};
