// Each symmetry adds copies of a square, turned or mirrored about its corner at the origin, and a cell is alive if it
// is in any copy. The last digit of a name says where the centre is: in a cell (1), on an edge between two (2), or at
// the corner of four (4).
#include "symmetries.hpp"

#include <topolife/memory.hpp>

#include "base/text/message.hpp"

#include <algorithm>
#include <set>

namespace topolife::detail {
namespace {

using plane_cells = std::set<point<2>>;

constexpr std::array symmetry_names{"C1",    "C2_1", "C2_2",  "C2_4",  "C4_1",  "C4_4",  "D2_+1",
                                    "D2_+2", "D2_x", "D4_+1", "D4_+2", "D4_+4", "D4_x1", "D4_x4",
                                    "D8_1",  "D8_4", "8x32",  "4x64",  "2x128", "1x256"};

template <std::invocable<coordinate, coordinate> Map>
plane_cells image_of(const plane_cells& cells, const Map& map) {
  plane_cells image;
  for (const auto& [x, y] : cells) image.insert(map(x, y));
  return image;
}

template <std::invocable<coordinate, coordinate> Map>
void add_image(plane_cells& cells, const Map& map) {
  cells.merge(image_of(cells, map));
}

/// The triangle on one side of the diagonal, and its mirror image on the other.
plane_cells folded_square(plane_cells square, bool keeps_upper) {
  std::erase_if(square, [keeps_upper](point<2> p) { return keeps_upper ? p[0] < p[1] : p[0] > p[1]; });
  add_image(square, [](coordinate x, coordinate y) { return point{y, x}; });
  return square;
}

plane_cells in_longer_rows(const plane_cells& square, coordinate side, std::string_view name) {
  if (side != 16) fail("the symmetry ", quote(name), " needs a soup whose side is 16");
  const coordinate length = side * side / (name.front() - '0');
  return image_of(
      square, [=](coordinate x, coordinate y) { return point{((side * y) + x) % length, ((side * y) + x) / length}; });
}

plane_cells symmetric(plane_cells cells, coordinate side, std::string_view name) {
  if (name == "C1") return cells;
  if (name.front() != 'C' && name.front() != 'D') return in_longer_rows(cells, side, name);
  const std::string_view group = name.substr(0, name.size() - 1);
  const coordinate a = name.back() == '1' ? 0 : 1;
  const coordinate b = name.back() == '4' || name == "D2_+2" ? 1 : 0;
  const auto quarter_turn = [b](coordinate x, coordinate y) { return point{y, -b - x}; };

  if (name == "D2_x") return folded_square(cells, true);
  if (group == "D4_x") {
    plane_cells other = image_of(folded_square(cells, false), quarter_turn);
    cells = folded_square(cells, true);
    cells.merge(other);
  }
  if (group == "C4_") add_image(cells, quarter_turn);
  if (group == "D8_") cells = folded_square(cells, true);
  if (group == "D2_+" || group == "D4_+" || group == "D8_")
    add_image(cells, [b](coordinate x, coordinate y) { return point{x, -b - y}; });
  if (group != "D2_+") add_image(cells, [a, b](coordinate x, coordinate y) { return point{-a - x, -b - y}; });
  return cells;
}

plane_cells doubled(const plane_cells& cells) {
  plane_cells larger = image_of(cells, [](coordinate x, coordinate y) { return point{2 * x, 2 * y}; });
  add_image(larger, [](coordinate x, coordinate y) { return point{x + 1, y}; });
  add_image(larger, [](coordinate x, coordinate y) { return point{x, y + 1}; });
  return larger;
}

}  // namespace

cell_list with_symmetry(const cell_list& square, coordinate side, std::string_view name) {
  constexpr std::size_t most_doublings = 4;
  const std::size_t doublings = std::min({name.find_first_not_of('i'), name.size(), most_doublings});
  if (std::ranges::count(symmetry_names, name.substr(doublings)) == 0) {
    fail("there is no symmetry ", quote(name), "; there are ", joined(symmetry_names, ", "),
         ", and each may have up to four of i in front");
  }
  constexpr double most_copies = 8;
  constexpr double bytes_a_cell = 64 + sizeof(placed_state);  // In a set, and then in the list.
  const reservation memory(most_copies * bytes_a_cell * static_cast<double>(square.size() << (2 * doublings)),
                           "the soup");
  plane_cells cells;
  for (const placed_state& one : square) cells.insert(one.cell.get<point<2>>());
  cells = symmetric(std::move(cells), side, name.substr(doublings));
  for (std::size_t done = 0; done < doublings; ++done) cells = doubled(cells);

  cell_list all;
  all.reserve(cells.size());
  for (const point<2>& cell : cells) all.push_back({cell, 1});
  return all;
}

}  // namespace topolife::detail
