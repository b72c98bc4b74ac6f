#pragma once

#include <topolife/detail/step.hpp>

#include <optional>

// Steps that put a world's cells in other places. Each keeps the generation. It is an error for a live cell to leave
// the topology, or for a move not to take the tiling to itself.
namespace topolife {
namespace detail {

/// Both are points, and `To` has more coordinates.
template <class From, class To>
concept gains_dimensions = fixed_dimensions<From> != 0 && (fixed_dimensions<From> < fixed_dimensions<To>);

struct plane_of_turn {
  std::size_t from;
  std::size_t toward;
};

world_data move_world(const world_data& source, const any_point& by);
world_data turn_world(const world_data& source, int turns, std::optional<plane_of_turn> axes);
world_data mirror_world(const world_data& source, std::size_t axis);
world_data carry_world(const world_data& source, const std::function<any_cell(const any_cell&)>& map);
world_data crop_world(const world_data& source, const any_region& kept);
world_data world_onto(const world_data& source, const topology_ptr& topology);

}  // namespace detail

/// Adds `by` to every cell; on a lattice, through the gluing.
[[nodiscard]] inline auto moved(const any_point& by) {
  return detail::step_of_data([by](const detail::world_data& w) { return detail::move_world(w, by); });
}

/// Turns a world of two dimensions clockwise on the screen, by so many of its tiling's smallest turns. That is about
/// the origin or, along a bounded axis, the middle.
[[nodiscard]] inline auto turned(int turns) {
  return detail::step_of_data(
      [turns](const detail::world_data& w) { return detail::turn_world(w, turns, std::nullopt); });
}

/// The same in any dimension. One turn takes the axis `from` to the axis `toward`.
[[nodiscard]] inline auto turned(int turns, std::size_t from, std::size_t toward) {
  return detail::step_of_data(
      [=](const detail::world_data& w) { return detail::turn_world(w, turns, detail::plane_of_turn{from, toward}); });
}

/// Reverses one axis, about the origin or, if it is bounded, its middle.
[[nodiscard]] inline auto mirrored(std::size_t axis) {
  return detail::step_of_data([axis](const detail::world_data& w) { return detail::mirror_world(w, axis); });
}

/// Each live cell goes to `map(cell)`. Where several go to one, the last in the order of `live_cells` stays.
template <std::copy_constructible Map>
[[nodiscard]] auto carried(Map map) {
  return detail::function_step(
      [map = std::move(map)]<regular_cell Cell, cell_state State>(const world<Cell, State>& w) {
        static_assert(std::is_invocable_r_v<Cell, const Map&, const Cell&>, "it should take a cell, and give a cell");
        const auto erased = [&map](const any_cell& cell) { return any_cell(static_cast<Cell>(map(cell.get<Cell>()))); };
        return detail::access::face<world<Cell, State>>(detail::carry_world(detail::access::data(w), erased));
      });
}

/// Empties every cell outside a box. The result has a population, even if the world was endless.
[[nodiscard]] inline auto cropped(const any_region& kept) {
  return detail::step_of_data([kept](const detail::world_data& w) { return detail::crop_world(w, kept); });
}

/// The same cells in another topology. An endless world fills a finite topology with what it has there. Points get 0
/// for any further coordinates that it has.
template <topology Topology>
[[nodiscard]] auto onto(Topology neighbours_of) {
  using cell = cell_of<Topology>;
  return detail::function_step([target = space<cell>(std::move(neighbours_of))]<regular_cell Cell, cell_state State>(
                                   const world<Cell, State>& w) {
    static_assert(
        detail::widens_to<Cell, cell> || detail::widens_to<cell, Cell> || detail::gains_dimensions<Cell, cell>,
        "the two must have one type of cell, or the new one be a point of more dimensions");
    return detail::access::face<world<cell, State>>(
        detail::world_onto(detail::access::data(w), detail::access::data(target)));
  });
}

}  // namespace topolife
