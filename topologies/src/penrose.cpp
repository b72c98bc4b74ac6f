// Each rhomb is two Robinson triangles, and each triangle subdivides into smaller ones. Corners are sums of fifth
// roots of unity, held as integers, so whether two tiles meet is never a matter of rounding.
#include "base/text/message.hpp"
#include "base/threads/interruption.hpp"
#include "polygons.hpp"

#include <array>
#include <cmath>
#include <map>
#include <numbers>

namespace topolife {
namespace detail {
namespace {

constexpr std::size_t fifth_roots = 5;

/// A multiple of each root. The five sum to zero, so the last is kept at 0 to make the form unique.
using exact_place = point<fifth_roots>;

exact_place normalised(exact_place p) {
  for (std::size_t k = 0; k < fifth_roots; ++k) p[k] -= p[fifth_roots - 1];
  return p;
}

exact_place root(std::size_t number) {
  exact_place p;
  p[number % fifth_roots] = 1;
  return normalised(p);
}

/// The point that divides a segment in the golden ratio, nearer `to`. The two roots beside 1 sum to 1 / phi.
exact_place golden_cut(const exact_place& from, const exact_place& to) {
  const exact_place span = to - from;
  exact_place cut = from;
  for (std::size_t k = 0; k < fifth_roots; ++k)
    cut[k] += span[(k + 1) % fifth_roots] + span[(k + fifth_roots - 1) % fifth_roots];
  return normalised(cut);
}

vertex position(const exact_place& p) {
  vertex v;
  for (std::size_t k = 0; k < fifth_roots; ++k) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(k) / fifth_roots;
    v.x += static_cast<double>(p[k]) * std::sin(angle);
    v.y -= static_cast<double>(p[k]) * std::cos(angle);
  }
  return v;
}

/// Half of a rhomb, cut along the diagonal from `left` to `right`.
struct half {
  bool is_thick;
  exact_place apex;
  exact_place left;
  exact_place right;
};

std::vector<half> subdivided(const std::vector<half>& halves) {
  std::vector<half> smaller;
  for (const auto& [is_thick, apex, left, right] : halves) {
    heed_interruption();
    if (is_thick) {
      const exact_place on_side = golden_cut(left, apex);
      const exact_place on_base = golden_cut(left, right);
      smaller.insert(smaller.end(),
                     {{true, on_base, right, apex}, {true, on_side, on_base, left}, {false, on_base, on_side, apex}});
    } else {
      const exact_place on_side = golden_cut(apex, left);
      smaller.insert(smaller.end(), {{false, right, on_side, left}, {true, on_side, right, apex}});
    }
  }
  return smaller;
}

}  // namespace
}  // namespace detail

space<int> topologies::penrose(int subdivisions, across shared) {
  using detail::exact_place;
  if (subdivisions < 0) detail::fail("a Penrose patch cannot have ", subdivisions, " subdivisions");
  const double rhombs = 5 * std::pow(std::numbers::phi, 2.0 * subdivisions);
  constexpr double bytes_a_rhomb = 1000;
  detail::require_memory(rhombs * bytes_a_rhomb, "the Penrose patch");
  detail::link_table::require_room(rhombs);

  std::vector<detail::half> halves;
  for (std::size_t k = 0; k < detail::fifth_roots; ++k) {
    const exact_place tip = detail::normalised(detail::root(k) + detail::root(k + 1));
    halves.insert(halves.end(), {{true, detail::root(k), {}, tip}, {true, detail::root(k + 1), {}, tip}});
  }
  for (int done = 0; done < subdivisions; ++done) halves = detail::subdivided(halves);

  std::vector<vertex> vertices;
  std::map<exact_place, int> numbers;
  const auto number = [&](const exact_place& corner) {
    const auto [entry, is_new] = numbers.try_emplace(corner, vertices.size());
    if (is_new) vertices.push_back(detail::position(corner));
    return entry->second;
  };
  // Halves at the patch's edge that have no partner are left out.
  std::vector<std::vector<int>> faces;
  std::map<std::array<int, 2>, int> waiting;
  for (const detail::half& one : halves) {
    detail::heed_interruption();
    const std::array diagonal{number(one.left), number(one.right)};
    const auto [partner, is_first] = waiting.try_emplace(diagonal, number(one.apex));
    if (is_first) continue;
    faces.push_back({diagonal[0], partner->second, diagonal[1], number(one.apex)});
    waiting.erase(partner);
  }
  // That strands a few rhombs at the tips of the star.
  const int centre = number(exact_place{});
  const auto central =
      std::ranges::find_if(faces, [centre](const auto& face) { return std::ranges::count(face, centre) > 0; });
  const auto first = static_cast<std::size_t>(central - faces.begin());
  faces = detail::joined_to(first, std::move(faces));
  return detail::faces_topology(std::move(vertices), std::move(faces), shared,
                                detail::concat("penrose:", subdivisions));
}

}  // namespace topolife
