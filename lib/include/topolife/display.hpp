#pragma once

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
};

namespace detail {

/// Gives the text of a cell, or of a cell and its state.
template <class F, class Cell, class State>
concept cell_painter =
    std::is_invocable_r_v<std::string, const F&, Cell> || std::is_invocable_r_v<std::string, const F&, Cell, State>;

using painter = std::function<std::string(const any_point&, any_state)>;

/// `paint` replaces the glyphs, if it is set.
std::string display(const world_data& world, std::optional<any_region> window, const glyphs& style,
                    const painter& paint = {});
void print(std::ostream& out, const world_data& world);

template <lattice_cell Cell, cell_state State, cell_painter<point_of<Cell>, State> Painter>
painter erase_painter(const Painter& paint) {
  return [&paint](const any_point& p, [[maybe_unused]] any_state state) -> std::string {
    if constexpr (std::invocable<const Painter&, point_of<Cell>, State>) {
      return paint(static_cast<point_of<Cell>>(p), static_cast<State>(state));
    } else {
      return paint(static_cast<point_of<Cell>>(p));
    }
  };
}

}  // namespace detail

/// A lattice world as bordered text, with no final newline: the whole of each bounded axis, and as much of the others
/// as the live cells span. More than 2^24 cells are refused.
template <detail::lattice_cell Cell, cell_state State>
std::string display(const world<Cell, State>& w, const glyphs& style = {}) {
  return detail::display(detail::access::data(w), std::nullopt, style);
}

template <detail::lattice_cell Cell, cell_state State>
std::string display(const world<Cell, State>& w, const region<detail::point_of<Cell>>& window,
                    const glyphs& style = {}) {
  return detail::display(detail::access::data(w), any_region{window.min, window.max}, style);
}

template <detail::lattice_cell Cell, cell_state State, detail::cell_painter<detail::point_of<Cell>, State> Painter>
std::string display(const world<Cell, State>& w, const Painter& paint) {
  return detail::display(detail::access::data(w), std::nullopt, {}, detail::erase_painter<Cell, State>(paint));
}

template <detail::lattice_cell Cell, cell_state State, detail::cell_painter<detail::point_of<Cell>, State> Painter>
std::string display(const world<Cell, State>& w, const region<detail::point_of<Cell>>& window, const Painter& paint) {
  return detail::display(detail::access::data(w), any_region{window.min, window.max}, {},
                         detail::erase_painter<Cell, State>(paint));
}

/// The display of a lattice world; the list of live cells of any other.
template <regular_cell Cell, cell_state State>
std::ostream& operator<<(std::ostream& out, const world<Cell, State>& w) {
  detail::print(out, detail::access::data(w));
  return out;
}

/// The box that `display` would draw as `text`, in the marks that `picture` takes.
world<any_point> parse_display(std::string_view text);

}  // namespace topolife
