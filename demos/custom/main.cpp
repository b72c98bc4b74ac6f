// A topology and a rule of one's own: fire spreads by knight's moves round a cylindrical chessboard.
#include <topolife/core.hpp>

#include "terminal/animation.hpp"

#include <range/v3/view/iota.hpp>
#include <range/v3/view/take.hpp>

using namespace topolife;

int main() {
  constexpr int width = 40;
  constexpr int height = 12;
  const auto knights_moves = [](int square) {
    std::vector<int> moves;
    for (const auto [dx, dy] : {point{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}) {
      moves.push_back(static_cast<int>(((square / width + dy) * width) + ((square + width + dx) % width)));
    }
    return moves;  // Those off the top or bottom are not among the cells, so `finite` drops them.
  };

  enum class tree : std::uint8_t { green, burning, ash };
  const auto fire = [](tree self, const neighbourhood<tree>& around) {
    if (self == tree::green) return around.count(tree::burning) > 0 ? tree::burning : tree::green;
    return self == tree::burning ? tree::ash : tree::green;
  };

  const auto board = finite(ranges::views::iota(0, width * height), knights_moves);
  terminal::animation screen(std::chrono::milliseconds(200));
  for (const auto& w : world<int, tree>(board, {width * height / 2}) | generations(fire) | ranges::views::take(15)) {
    std::string rows;
    for (const int square : all_cells(w)) {
      if (square > 0 && square % width == 0) rows += '\n';
      rows += std::string_view(".*o").at(static_cast<std::size_t>(w(square)));
    }
    screen.show("generation " + std::to_string(w.generation()), rows);
  }
}
