// Golly's bounded grids: ":" letter width ["*"] [shift] ["," height ["*"] [shift]].
#include "base/text/text.hpp"
#include "notation/topology_string.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

constexpr std::size_t x_axis = 0;
constexpr std::size_t y_axis = 1;
constexpr coordinate longest_side = 2'000'000'000;

/// A star or a shift on one side describes what happens along that side, on crossing the other axis.
struct side {
  coordinate length = 0;
  bool is_starred = false;
  coordinate shift = 0;
};

side read_side(std::string_view text) {
  side result;
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  if (!digits.empty()) result.length = std::min(parse_integer<coordinate>(digits).value_or(longest_side), longest_side);
  text.remove_prefix(digits.size());
  result.is_starred = consume(text, "*");
  if (text.empty()) return result;
  const std::optional<coordinate> shift = is_digit(text[0]) ? std::nullopt : parse_integer<coordinate>(text);
  if (!shift) fail(quote(text), " stands where a shift such as +1 should");
  result.shift = *shift;
  return result;
}

axis centred(gluing ends, coordinate length) {
  return length == 0 ? axis::unbounded() : axis{.ends = ends, .length = length, .origin = -(length / 2)};
}

void twist(char letter, std::array<side, 2> sides, std::vector<axis>& axes) {
  const bool has_star = sides[x_axis].is_starred || sides[y_axis].is_starred;
  const bool has_shift = sides[x_axis].shift != 0 || sides[y_axis].shift != 0;
  const bool is_bounded = sides[x_axis].length != 0 && sides[y_axis].length != 0;
  if (has_star && letter != 'k') fail("only a Klein bottle, K, takes a star");
  if (has_shift && letter != 'k' && letter != 't') fail("only T and K take a shift");
  if (sides[x_axis].shift != 0 && sides[y_axis].shift != 0) fail("only one side may have a shift");
  if (!is_bounded && letter != 'p' && letter != 't') fail("only P and T may have a size of zero");

  if (letter == 't' && is_bounded) {
    axes = {axes[x_axis].shifting(y_axis, sides[y_axis].shift % sides[y_axis].length),
            axes[y_axis].shifting(x_axis, sides[x_axis].shift % sides[x_axis].length)};
  }
  if (letter == 'c') axes = {axes[x_axis].flipping(y_axis), axes[y_axis].flipping(x_axis)};
  if (letter == 'k') {
    if (sides[x_axis].is_starred && sides[y_axis].is_starred) fail("only one side may have a star");
    const std::size_t mirrored = sides[x_axis].is_starred ? x_axis : y_axis;
    if (sides[1 - mirrored].shift != 0) fail("the shift must be on the side with the star");
    const bool is_shifted = has_shift && sides[mirrored].length % 2 == 0;
    axes[1 - mirrored] = axes[1 - mirrored].flipping(mirrored).shifting(mirrored, is_shifted ? -1 : 0);
  }
}

std::vector<axis> read_axes(std::string_view text) {
  if (text.empty()) return {axis::unbounded(), axis::unbounded()};
  const char letter = text[0];
  if (std::string_view("ptkcs").find(letter) == std::string_view::npos) fail("the grids are P, T, K, C and S");
  const std::vector<std::string_view> sizes = split(text.substr(1), ",");
  if (sizes.size() > (letter == 's' ? 1U : 2U))
    fail(letter == 's' ? "a sphere takes one size" : "a grid takes two sizes");

  const side width = read_side(sizes.front());
  const side height = sizes.size() == 2 && !sizes.back().empty() ? read_side(sizes.back()) : side{width.length};
  const gluing closed = letter == 's' ? gluing::folded : gluing::wrapped;
  const gluing ends = letter == 'p' ? gluing::open : closed;
  std::vector<axis> axes{centred(ends, width.length), centred(ends, height.length)};
  twist(letter, {width, height}, axes);
  return axes;
}

}  // namespace

std::vector<axis> read_golly_grid(std::string_view suffix) {
  return naming_errors("cannot read the grid " + quote(suffix),
                       [suffix] { return read_axes(lower_case(suffix.substr(1))); });
}

std::optional<std::string> golly_suffix(const lattice& grid) {
  if (grid.dimensions() != 2) return std::nullopt;
  std::vector<axis> wanted = grid.axes();
  for (std::size_t own : {x_axis, y_axis}) {
    const coordinate length = wanted[own].length;
    wanted[own].origin = -(length / 2);
    // Along a wrapped axis, a shift matters only modulo the length. Golly's Klein bottle has it as -1.
    coordinate& shift = wanted[1 - own].shift[own];
    if (wanted[own].ends != gluing::wrapped) continue;
    shift %= length;
    if (wanted[1 - own].flips != 0 && shift > 0) shift -= length;
  }
  if (wanted == read_axes("")) return "";

  const auto side_text = [&](std::size_t own, char letter) {
    const axis& other = wanted[1 - own];
    const coordinate shift = letter == 'K' ? -other.shift[own] : other.shift[own];
    return concat(wanted[own].length, letter == 'K' && other.flips != 0 ? "*" : "",
                  shift == 0 ? "" : concat(shift > 0 ? "+" : "", shift));
  };
  // Rather than say again which shapes each letter has, try each and see whether it reads back.
  for (const char letter : std::string_view("PTKCS")) {
    std::string suffix =
        concat(':', letter, side_text(x_axis, letter), letter == 'S' ? "" : ',' + side_text(y_axis, letter));
    try {
      if (read_golly_grid(suffix) == wanted) return suffix;
    } catch (const error&) {
      continue;
    }
  }
  return std::nullopt;
}

}  // namespace topolife::detail
