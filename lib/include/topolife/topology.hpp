#pragma once

#include <topolife/cell.hpp>
#include <topolife/detail/signature.hpp>
#include <topolife/lattice.hpp>
#include <topolife/polygon.hpp>
#include <topolife/weighted_link.hpp>

#include <concepts>
#include <ranges>
#include <string>

// A topology is a function. Each concept after the first is something more that it may offer.
namespace topolife {

namespace detail {

template <class Range, class Cell>
concept range_of = std::ranges::input_range<Range> && std::convertible_to<std::ranges::range_reference_t<Range>, Cell>;

template <class Range, class Cell>
concept range_of_links = range_of<Range, Cell> || range_of<Range, weighted_link<Cell>>;

/// A world whose states are arrays can be called just as a topology is.
template <class T>
concept world_like = requires {
  typename T::cell_type;
  typename T::state_type;
  std::declval<const T&>().generation();
};

}  // namespace detail

/// The type of a topology's cells: that of its one parameter.
template <detail::takes<1> Topology>
using cell_of = detail::parameter_of<Topology, 0>;

/// A pure function from a cell to the range of its neighbours, or of its `weighted_link`s.
template <class T>
concept topology = detail::takes<T, 1> && !detail::world_like<T> && regular_cell<cell_of<T>> &&
                   requires(const T& neighbours_of, const cell_of<T>& cell) {
                     { neighbours_of(cell) } -> detail::range_of_links<cell_of<T>>;
                   } && std::copy_constructible<std::decay_t<T>>;

/// It lists its cells, so it is finite, unless it also has an `is_finite()` that says otherwise.
template <class T>
concept lists_cells = topology<T> && requires(const T& t) {
  { t.cells() } -> detail::range_of<cell_of<T>>;
};

/// It is a grid, which the engines then read in place of the function.
template <class T>
concept describes_lattice = topology<T> && lattice_point<cell_of<T>> && requires(const T& t) {
  { t.lattice() } -> std::convertible_to<topolife::lattice>;
};

/// Not every value of the cell type is a cell. The neighbours of one that is must be cells too.
template <class T>
concept tests_membership = topology<T> && requires(const T& t, const cell_of<T>& cell) {
  { t.contains(cell) } -> std::convertible_to<bool>;
};

/// It says whose neighbour a cell is, so its links may run one way; unless a `knows_readers()` says otherwise.
/// If the links have weights, it may give each reader with the weight by which that one reads the cell.
template <class T>
concept lists_readers = topology<T> && requires(const T& t, const cell_of<T>& cell) {
  { t.readers(cell) } -> detail::range_of_links<cell_of<T>>;
};

template <class T>
concept draws_outlines = topology<T> && requires(const T& t, const cell_of<T>& cell) {
  { t.outline(cell) } -> std::convertible_to<polygon>;
};

/// It has a cell from which to start exploring.
template <class T>
concept has_origin = topology<T> && requires(const T& t) {
  { t.origin() } -> std::convertible_to<std::optional<cell_of<T>>>;
};

namespace detail {

template <class T>
concept gives_weights = topology<T> && requires(const T& neighbours_of, const cell_of<T>& cell) {
  { neighbours_of(cell) } -> range_of<weighted_link<cell_of<T>>>;
};

template <class T>
concept gives_weights_of_readers = topology<T> && requires(const T& t, const cell_of<T>& cell) {
  { t.readers(cell) } -> range_of<weighted_link<cell_of<T>>>;
};

/// It says which cell lies at a point beyond a seam, so that a rule can look in a direction there.
template <class T>
concept resolves_points = topology<T> && requires(const T& t, const cell_of<T>& beyond) {
  { t.resolve(beyond) } -> std::convertible_to<std::optional<cell_of<T>>>;
};

/// A topology or rule that says how it is spelt in a file.
template <class T>
concept named = requires(const T& t) {
  { t.name() } -> std::convertible_to<std::string>;
};

}  // namespace detail

}  // namespace topolife
