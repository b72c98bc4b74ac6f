#pragma once

#include <topolife/io/files.hpp>
#include <topolife/world.hpp>

#include <mpi.h>

#include <filesystem>
#include <optional>

// A world on a bounded lattice, spread over the ranks of a communicator. It is a `world` like any other: `evolve`,
// `generations`, `population`, `histogram`, `bounds`, `display` and pictures all take it, and never gather it.
//
// Every rank must make the same calls on it, in the same order and from one thread. Each then gets the same answer; and
// what fails on one rank throws on all, with that rank's message.
namespace topolife {
namespace detail {

template <class F, class Cell>
concept whole_state_function =
    state_function<F, Cell> && whole_state<std::remove_cvref_t<std::invoke_result_t<const F&, const Cell&>>>;

template <class F, class Cell>
concept value_state_function = state_function<F, Cell> && !whole_state_function<F, Cell>;

template <class T>
concept not_a_whole_state = cell_state<T> && !whole_state<T>;

world_data spread_states(MPI_Comm ranks, const topology_ptr& topology, const predicate& state);
world_data spread_cells(MPI_Comm ranks, const world_data& whole);
std::optional<world_data> gather_cells(const world_data& spread);
any_world open_spread_cells(MPI_Comm communicator, const std::filesystem::path& file, const any_space& topology);

}  // namespace detail

namespace mpi {

/// The world that has this state, such as a `soup`. Each rank samples only its own cells.
template <topology Topology, detail::whole_state_function<cell_of<Topology>> Function>
[[nodiscard]] auto spread(MPI_Comm ranks, const Topology& grid, Function state) {
  using cell = cell_of<Topology>;
  using result = world<cell, std::remove_cvref_t<std::invoke_result_t<const Function&, const cell&>>>;
  return detail::access::face<result>(detail::spread_states(ranks, detail::access::data(space<cell>(grid)),
                                                            detail::erase_predicate<cell>(std::move(state))));
}

/// Deals out rank 0's world. The other ranks give any world on the same topology, such as an empty one.
template <regular_cell Cell, detail::whole_state State>
[[nodiscard]] world<Cell, State> spread(MPI_Comm ranks, const world<Cell, State>& whole) {
  return detail::access::face<world<Cell, State>>(
      detail::spread_cells(ranks, detail::as_bytes(detail::access::data(whole))));
}

// clang-format off
template <topology Topology, detail::value_state_function<cell_of<Topology>> Function>
any_world spread(MPI_Comm, const Topology&, Function) = delete;  // Only bools, enums and integers from 0 to 255 can be spread.
template <regular_cell Cell, detail::not_a_whole_state State>
world<Cell, State> spread(MPI_Comm, const world<Cell, State>&) = delete;  // Only bools, enums and integers from 0 to 255 can be spread.
// clang-format on

/// The reverse: an ordinary world on rank 0, and nothing on the others.
template <regular_cell Cell, detail::whole_state State>
[[nodiscard]] std::optional<world<Cell, State>> gather(const world<Cell, State>& spread) {
  const std::optional<detail::world_data> whole = detail::gather_cells(detail::access::data(spread));
  if (!whole) return std::nullopt;
  return detail::access::face<world<Cell, State>>(*whole);
}

/// The cells that this rank holds; nothing if there are more ranks than shares. It asks nothing of the other ranks.
std::optional<any_region> share_of(const any_world& spread);

/// All ranks write a spread world at once, in HDF5. What was in the file is replaced whole or not at all.
void save_checkpoint(const std::filesystem::path& file, const document& contents);

/// Opens a checkpoint, from any number of ranks; or any other pattern file, which rank 0 reads and deals out.
[[nodiscard]] document open_file(MPI_Comm ranks, const std::filesystem::path& file, const notation& overrides = {},
                                 const reading_options& options = {});

/// Just the cells and the generation of such a file, on a lattice of your own.
template <topology Topology>
[[nodiscard]] world<cell_of<Topology>, any_state> open_cells(MPI_Comm ranks, const std::filesystem::path& file,
                                                             const Topology& grid) {
  return as<cell_of<Topology>, any_state>(detail::open_spread_cells(ranks, file, space<cell_of<Topology>>(grid)));
}

}  // namespace mpi
}  // namespace topolife
