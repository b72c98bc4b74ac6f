#pragma once

#include <topolife/detail/number_world.hpp>
#include <topolife/number_range.hpp>
#include <topolife/questions.hpp>
#include <topolife/world.hpp>

#include <concepts>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace topolife {

namespace detail {

/// A string that a bare number does not convert to, so that `{{0}, {0}}` can only be a window.
struct glyph {
  std::string text;

  template <std::convertible_to<std::string_view> Text>
  glyph(const Text& value) : text(std::string_view(value)) {}
};

}  // namespace detail

/// How cells are drawn. Any printable text will do: narrower glyphs are padded to the widest.
struct glyphs {
  detail::glyph alive = "*";
  detail::glyph dead = " ";
  /// For states 2, 3, ...; those not given are digits, then letters.
  std::vector<std::string> others{};
  /// Spaces the cells out and sets each row where its tiles lie, so that hexagonal neighbours touch.
  bool skewed = false;
  /// For numbers, a character of UTF-8 for each equal part of the range, from low to high: " .:-=+*#%@" unless given.
  std::string ramp{};
  /// With this or a ramp, even states from 0 to 255 are drawn as numbers.
  number_range range{};
};

namespace detail {

/// Gives the text of a cell, or of a cell and its state.
template <class F, class Cell, class State>
concept cell_painter =
    std::is_invocable_r_v<std::string, const F&, Cell> || std::is_invocable_r_v<std::string, const F&, Cell, State>;

using painter = std::function<std::string(const any_point&, const void* state)>;

std::string display_states(const number_world& world, const std::optional<any_region>& window, const glyphs& style);
std::string display_painted(const world_data& world, const state_type& type, const std::optional<any_region>& window,
                            const painter& paint);
void print(std::ostream& out, const number_world& world);

template <lattice_cell Cell, cell_state State, cell_painter<point_of<Cell>, State> Painter>
painter erase_painter(const Painter& paint) {
  return [&paint](const any_point& p, [[maybe_unused]] const void* state) -> std::string {
    if constexpr (std::invocable<const Painter&, point_of<Cell>, State>) {
      return paint(static_cast<point_of<Cell>>(p), State(*static_cast<const State*>(state)));
    } else {
      return paint(static_cast<point_of<Cell>>(p));
    }
  };
}

}  // namespace detail

/// A lattice world as bordered text, with no final newline: the whole of each bounded axis, and as much of the others
/// as the live cells span. More than 2^24 cells are refused.
template <detail::lattice_cell Cell, detail::scalar_state State>
std::string display(const world<Cell, State>& w, const glyphs& style = {}) {
  return detail::display_states(w, std::nullopt, style);
}

template <detail::lattice_cell Cell, detail::scalar_state State>
std::string display(const world<Cell, State>& w, const region<detail::point_of<Cell>>& window,
                    const glyphs& style = {}) {
  return detail::display_states(w, any_region{window.min, window.max}, style);
}

template <detail::lattice_cell Cell, cell_state State, detail::cell_painter<detail::point_of<Cell>, State> Painter>
std::string display(const world<Cell, State>& w, const Painter& paint) {
  return detail::display_painted(detail::access::data(w), detail::state_type_of<State>(), std::nullopt,
                                 detail::erase_painter<Cell, State>(paint));
}

template <detail::lattice_cell Cell, cell_state State, detail::cell_painter<detail::point_of<Cell>, State> Painter>
std::string display(const world<Cell, State>& w, const region<detail::point_of<Cell>>& window, const Painter& paint) {
  return detail::display_painted(detail::access::data(w), detail::state_type_of<State>(),
                                 any_region{window.min, window.max}, detail::erase_painter<Cell, State>(paint));
}

/// The display of a lattice world; the list of live cells of any other.
template <regular_cell Cell, detail::scalar_state State>
std::ostream& operator<<(std::ostream& out, const world<Cell, State>& w) {
  detail::print(out, w);
  return out;
}

// clang-format off
template <detail::lattice_cell Cell, detail::not_a_scalar_state State>
std::string display(const world<Cell, State>&, const glyphs& = {}) = delete;  // Give a painter, or make each state a real number with mapped(f).
template <detail::lattice_cell Cell, detail::not_a_scalar_state State>
std::string display(const world<Cell, State>&, const region<detail::point_of<Cell>>&, const glyphs& = {}) = delete;  // Give a painter, or make each state a real number with mapped(f).
template <regular_cell Cell, detail::not_a_scalar_state State>
std::ostream& operator<<(std::ostream&, const world<Cell, State>&) = delete;  // Make each state a real number with mapped(f).
// clang-format on

/// The box that `display` would draw as `text`, in the marks that `picture` takes.
world<any_point> parse_display(std::string_view text);

}  // namespace topolife
