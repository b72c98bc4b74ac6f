#pragma once

#include <topolife/detail/shared_list.hpp>
#include <topolife/point.hpp>
#include <topolife/state.hpp>

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace topolife {

/// The live cells of a drawing whose top-left corner is at `corner`. `*`, `O`, `o`, `X` and `#` are alive; a space,
/// `.` and `_` are dead. Any other character, or rows of unequal length, is an error.
detail::shared_list<point<2>> picture(const std::vector<std::string>& rows, point<2> corner = {});
detail::shared_list<point<2>> picture(std::initializer_list<std::string_view> rows, point<2> corner = {});

namespace detail {

/// A cell and its state. It is not a `std::pair`, which an `any_world` would take for a cell.
struct drawn_cell {
  point<2> first;
  any_state second = 0;

  friend bool operator==(const drawn_cell&, const drawn_cell&) = default;
};

/// Glyphs have their type deduced, since a corner such as `{0, 0}` would also convert to a `string_view`.
template <class T>
concept glyph_text = std::convertible_to<const T&, std::string_view>;

shared_list<drawn_cell> picture_of_states(const std::vector<std::string>& rows, std::string_view glyphs,
                                          point<2> corner);

}  // namespace detail

/// The cells of a drawing that are not empty, each with its state. `glyphs` has a character of UTF-8 for each state,
/// from empty upward. One that is unknown or repeated, or rows of unequal length, is an error.
template <detail::glyph_text Glyphs>
detail::shared_list<detail::drawn_cell> picture(const std::vector<std::string>& rows, const Glyphs& glyphs,
                                                point<2> corner = {}) {
  return detail::picture_of_states(rows, glyphs, corner);
}

template <detail::glyph_text Glyphs>
detail::shared_list<detail::drawn_cell> picture(std::initializer_list<std::string_view> rows, const Glyphs& glyphs,
                                                point<2> corner = {}) {
  return detail::picture_of_states(std::vector<std::string>(rows.begin(), rows.end()), glyphs, corner);
}

}  // namespace topolife
