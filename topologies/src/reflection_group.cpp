// Multiplication by the minimal roots of Brink and Howlett. Carry the new mirror's root leftward through the word. If
// it meets its own letter, that letter cancels. Wherever it is one of the three simple roots, that root's letter could
// be inserted instead. And once it is no longer one of a small fixed set, the minimal roots, neither can happen again.
#include "reflection_group.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

namespace topolife::detail {
namespace {

constexpr std::size_t not_minimal = std::numeric_limits<std::size_t>::max();

}  // namespace

// Floating point only builds the table. The roots are few and far apart, so no decision is close.
reflection_group::reflection_group(int p, int q) {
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

reflection_group::edit reflection_group::find_edit(const std::string& word, char mirror) const {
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

void reflection_group::multiply(std::string& word, char mirror) const {
  const auto [place, inserted] = find_edit(word, mirror);
  if (inserted == 0) {
    word.erase(place, 1);
  } else {
    word.insert(place, 1, inserted);
  }
}

bool reflection_group::shorten(std::string& word, char mirror) const {
  const auto [place, inserted] = find_edit(word, mirror);
  if (inserted == 0) word.erase(place, 1);
  return inserted == 0;
}

}  // namespace topolife::detail
