// A tile is known by the shortest symmetry that takes the central tile to it. That word is a series of turns about a
// tile's centre (`a` and `b` by turns), each followed by a step across an edge (`c`). A name has a character a turn.
#include <topolife/topologies/hyperbolic.hpp>

#include "base/text/message.hpp"

#include <algorithm>
#include <array>
#include <complex>
#include <limits>
#include <numbers>
#include <numeric>
#include <ranges>

namespace topolife {
namespace detail {
namespace {

/// The symmetries of the tiling {p, q}, which three mirrors make: `a` through the centre of a tile and the middle of
/// one of its edges, `b` through the centre and an end of that edge, and `c` along the edge. A symmetry is written as
/// the shortest word in those letters, and the first in the alphabet among the shortest, so each has one spelling.
///
/// It multiplies by the minimal roots of Brink and Howlett. Carry the new mirror's root leftward through the word. If
/// it meets its own letter, that letter cancels. Wherever it is one of the three simple roots, that root's letter could
/// be inserted instead. And once it is no longer one of a small fixed set, the minimal roots, neither can happen again.
class reflection_group {
 public:
  // Floating point only builds the table. The roots are few and far apart, so no decision is close.
  reflection_group(int p, int q) {
    using root = std::array<double, mirrors>;
    constexpr double tolerance = 1e-7;
    const double ab = -std::cos(std::numbers::pi / p);
    const double bc = -std::cos(std::numbers::pi / q);
    const std::array<root, mirrors> cosines{{{1, ab, 0}, {ab, 1, bc}, {0, bc, 1}}};

    std::vector<root> roots{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (std::size_t number = 0; number < roots.size(); ++number) {
      images_.emplace_back().fill(not_minimal);
      for (std::size_t mirror = 0; mirror < mirrors; ++mirror) {
        root image = roots[number];
        const double cosine = std::inner_product(image.begin(), image.end(), cosines[mirror].begin(), 0.0);
        if (number == mirror || cosine < tolerance - 1) continue;
        image[mirror] -= 2 * cosine;
        const auto known = std::ranges::find_if(roots, [&](const root& other) {
          return std::ranges::equal(other, image, [](double x, double y) { return std::abs(x - y) < tolerance; });
        });
        images_[number][mirror] = static_cast<std::size_t>(known - roots.begin());
        if (known == roots.end()) roots.push_back(image);
      }
    }
  }

  /// Appends a mirror to a word, and brings the word back to that form.
  void multiply(std::string& word, char mirror) const {
    const auto [place, inserted] = find_edit(word, mirror);
    if (inserted == 0) {
      word.erase(place, 1);
    } else {
      word.insert(place, 1, inserted);
    }
  }

  /// Multiplies only if that shortens the word, and says whether it did.
  bool shorten(std::string& word, char mirror) const {
    const auto [place, inserted] = find_edit(word, mirror);
    if (inserted == 0) word.erase(place, 1);
    return inserted == 0;
  }

 private:
  static constexpr std::size_t mirrors = 3;
  static constexpr std::size_t not_minimal = std::numeric_limits<std::size_t>::max();

  /// Multiplying deletes one letter or inserts one.
  struct edit {
    std::size_t place;
    char inserted;  // Zero for a deletion.
  };

  edit find_edit(const std::string& word, char mirror) const {
    edit best{word.size(), mirror};
    auto root = static_cast<std::size_t>(mirror - 'a');
    for (std::size_t place = word.size(); place-- > 0 && root != not_minimal;) {
      const auto letter = static_cast<std::size_t>(word[place] - 'a');
      if (root == letter) return {place, 0};
      root = images_[root][letter];
      if (root < letter) best = {place, static_cast<char>('a' + root)};
    }
    return best;
  }

  /// For each minimal root, its image in each mirror.
  std::vector<std::array<std::size_t, mirrors>> images_;
};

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
