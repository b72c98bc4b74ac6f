// A tile is known by the shortest symmetry that takes the central tile to it. That word is a series of turns about a
// tile's centre (`a` and `b` by turns), each followed by a step across an edge (`c`). A name has a character a turn.
#include <topolife/topologies/hyperbolic.hpp>

#include "base/text/message.hpp"
#include "reflection_group.hpp"

#include <complex>
#include <numbers>
#include <ranges>

namespace topolife {
namespace detail {
namespace {

constexpr int largest_parameter = 30;

/// Edges are arcs, which an outline follows in short steps.
constexpr int points_an_edge = 6;

/// Turn 0 is none, then come a, b, ab, ba, aba, ...
constexpr std::string_view turns = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXY";
constexpr char centre = 'h';

std::string word_of(std::string_view name) {
  std::string word;
  for (const char code : name.substr(1)) {
    const std::size_t turn = turns.find(code);
    for (std::size_t k = 0; k < (turn + 1) / 2; ++k) word += (turn + k) % 2 != 0 ? 'a' : 'b';
    word += 'c';
  }
  return word;
}

std::string name_of(std::string_view word) {
  std::string name{centre};
  while (!word.empty()) {
    const std::size_t length = word.find('c');
    name += turns[(2 * length) - (word.front() == 'a' ? 1 : 0)];
    word.remove_prefix(length + 1);
  }
  return name;
}

class hyperbolic_tiling {
 public:
  hyperbolic_tiling(int p, int q) : p_(p), q_(q), group_(p, q) {}

  std::vector<std::string> operator()(const std::string& cell) const {
    std::vector<std::string> around;
    std::string facing = word_of(cell);
    std::string word;
    for (int edge = 0; edge < p_; ++edge) {
      word = facing;
      group_.multiply(word, 'c');
      around.push_back(tile_of(word));
      group_.multiply(facing, 'a');
      group_.multiply(facing, 'b');
    }
    return around;
  }

  std::vector<std::string> readers(const std::string& cell) const { return (*this)(cell); }

  bool contains(const std::string& cell) const {
    if (!cell.starts_with(centre) || cell.find_first_not_of(turns, 1) != std::string::npos) return false;
    std::string word;
    for (const char mirror : word_of(cell)) group_.multiply(word, mirror);
    return tile_of(word) == cell;
  }

  polygon outline(const std::string& cell) const {
    const double half_turn = std::numbers::pi / p_;
    const double to_edge = std::acosh(std::cos(std::numbers::pi / q_) / std::sin(half_turn));
    const double to_corner = std::acosh(1 / (std::tan(half_turn) * std::tan(std::numbers::pi / q_)));
    // In the disc, the mirror along an edge is an inversion in a circle.
    const double circle_centre = 1 / std::tanh(to_edge);
    const double radius_squared = (circle_centre * circle_centre) - 1;

    const std::string word = word_of(cell);
    polygon corners;
    for (int point = 0; point < p_ * points_an_edge; ++point) {
      // In Klein's disc an edge is straight, and a point at distance d is tanh d from the centre.
      const auto corner = [&](int number) { return std::polar(std::tanh(to_corner), ((2 * number) + 1) * half_turn); };
      const std::complex<double> from = corner(point / points_an_edge);
      const double along = static_cast<double>(point % points_an_edge) / points_an_edge;
      std::complex<double> z = from + (along * (corner((point / points_an_edge) + 1) - from));
      z /= 1 + std::sqrt(1 - std::norm(z));
      for (const char mirror : std::views::reverse(word)) {
        z = std::conj(z);
        if (mirror == 'b') z *= std::polar(1.0, 2 * half_turn);
        if (mirror == 'c') z = circle_centre + (radius_squared / (z - circle_centre));
      }
      corners.push_back({z.real(), z.imag()});
    }
    return corners;
  }

  static std::string origin() { return {centre}; }
  std::string name() const { return concat("hyperbolic:", p_, ',', q_); }

 private:
  /// Turning about the last tile's centre does not change which tile it is.
  std::string tile_of(std::string& word) const {
    while (group_.shorten(word, 'a') || group_.shorten(word, 'b')) {
    }
    return name_of(word);
  }

  int p_;
  int q_;
  reflection_group group_;
};

}  // namespace
}  // namespace detail

space<std::string> topologies::hyperbolic(int p, int q) {
  if (p < 3 || q < 3 || p > detail::largest_parameter || q > detail::largest_parameter) {
    detail::fail("a hyperbolic tiling {p, q} needs both from 3 to ", detail::largest_parameter, ", not {", p, ", ", q,
                 "}");
  }
  if ((p - 2) * (q - 2) <= 4) {
    detail::fail("{", p, ", ", q, "} tiles the ", (p - 2) * (q - 2) == 4 ? "flat plane" : "sphere",
                 "; a hyperbolic tiling needs (p - 2)(q - 2) > 4, as {7, 3} and {5, 4} have");
  }
  return detail::hyperbolic_tiling(p, q);
}

}  // namespace topolife
