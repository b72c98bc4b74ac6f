// Hensel's notation. A count is followed by letters that say which of its arrangements are meant, up to the eight
// symmetries of the square; a minus before them means all the others.
#include "arrangements.hpp"
#include "base/text/text.hpp"
#include "spelling.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <vector>

namespace topolife {
namespace detail {
namespace {

enum compass : std::uint16_t { se = 1, s = 2, sw = 4, e = 8, centre = 16, w = 32, ne = 64, n = 128, nw = 256 };

constexpr unsigned arrangements = 512;
constexpr unsigned all_neighbours = arrangements - 1 - centre;

/// One arrangement of each kind, for counts 1 to 4. A higher count has the letter of its complement.
constexpr std::array<std::pair<char, unsigned>, 31> examples{{
    {'c', nw},
    {'e', n},
    {'c', nw | ne},
    {'e', n | w},
    {'a', nw | n},
    {'i', w | e},
    {'k', nw | e},
    {'n', ne | sw},
    {'c', nw | ne | sw},
    {'e', n | w | e},
    {'a', nw | n | w},
    {'i', nw | n | ne},
    {'k', n | e | sw},
    {'n', nw | ne | w},
    {'j', n | ne | w},
    {'q', n | ne | sw},
    {'r', nw | w | e},
    {'y', nw | e | sw},
    {'c', nw | ne | sw | se},
    {'e', n | w | e | s},
    {'a', nw | n | ne | w},
    {'i', nw | ne | w | e},
    {'k', nw | n | e | sw},
    {'n', nw | n | ne | sw},
    {'j', n | w | e | sw},
    {'q', n | ne | e | sw},
    {'r', nw | n | w | e},
    {'y', nw | ne | e | sw},
    {'t', nw | w | e | sw},
    {'w', n | ne | w | sw},
    {'z', ne | w | e | sw},
}};

/// Mirroring in a diagonal and in an axis, by turns, goes through all eight symmetries.
unsigned mirrored(unsigned arrangement, bool in_diagonal) {
  unsigned image = 0;
  for (unsigned bit = 0; bit < 9; ++bit) {
    const unsigned x = bit % 3;
    const unsigned y = bit / 3;
    image |= (arrangement >> bit & 1) << (in_diagonal ? (3 * x) + y : (3 * y) + 2 - x);
  }
  return image;
}

/// For each count, the arrangements of neighbours that have it, under each of their letters.
using kinds_by_count = std::vector<std::map<char, std::vector<unsigned>>>;

kinds_by_count square_kinds() {
  std::array<char, arrangements> letters{};  // Zero where a count has only one arrangement.
  for (auto [letter, image] : examples) {
    for (int turn = 0; turn < 8; ++turn) {
      image = mirrored(image, turn % 2 == 0);
      letters[image] = letter;
      if (std::popcount(image) < 4) letters[image ^ all_neighbours] = letter;
    }
  }
  kinds_by_count result(9);
  for (unsigned around = 0; around < arrangements; ++around) {
    if ((around & centre) != 0) continue;
    result.at(static_cast<std::size_t>(std::popcount(around)))[letters[around]].push_back(around);
  }
  return result;
}

/// As in chemistry: two neighbours side by side are ortho, with one between them meta, and opposite para. Three are
/// ortho in a row, and para if evenly spaced. Four have the letter of the two that are missing.
char letter_on_hexagon(unsigned ring) {
  constexpr unsigned whole = 0b111111;
  if (std::popcount(ring) == 4) ring ^= whole;
  const int count = std::popcount(ring);
  if (count != 2 && count != 3) return 0;
  const auto turned = [ring](unsigned by) { return (ring << by | ring >> (6 - by)) & whole; };
  if (std::popcount(ring & turned(1)) == count - 1) return 'o';
  return turned(static_cast<unsigned>(6 / count)) == ring ? 'p' : 'm';
}

constexpr unsigned hexagon_centre = 8;

kinds_by_count hexagon_kinds() {
  constexpr std::array<unsigned, 6> bits_round_ring{32, 4, 1, 2, 16, 64};  // N, E, SE, S, W, NW.
  kinds_by_count result(7);
  for (unsigned ring = 0; ring < 64; ++ring) {
    unsigned around = 0;
    for (std::size_t place = 0; place < bits_round_ring.size(); ++place)
      around |= (ring >> place & 1) * bits_round_ring[place];
    result.at(static_cast<std::size_t>(std::popcount(ring)))[letter_on_hexagon(ring)].push_back(around);
  }
  return result;
}

const kinds_by_count& kinds_on(rules::map_rule::shape cells) {
  static const kinds_by_count on_squares = square_kinds();
  static const kinds_by_count on_hexagons = hexagon_kinds();
  return cells == rules::map_rule::shape::moore ? on_squares : on_hexagons;
}

std::bitset<arrangements> parse_list(std::string_view list, const kinds_by_count& kinds) {
  std::bitset<arrangements> chosen;
  while (!list.empty()) {
    const auto count = static_cast<std::size_t>(list[0] - '0');
    if (!is_digit(list[0]) || count >= kinds.size())
      fail(quote(list.substr(0, 1)), " stands where a count from 0 to ", kinds.size() - 1, " should");
    list.remove_prefix(1);
    const bool is_negated = consume(list, "-");
    const std::string_view named = list.substr(0, list.find_first_of("0123456789"));
    list.remove_prefix(named.size());

    std::string possible;
    for (const auto& [letter, images] : kinds[count]) {
      if (letter != 0) possible += letter;
      if (!named.empty() && (named.find(letter) != std::string_view::npos) == is_negated) continue;
      for (const unsigned around : images) chosen.set(around);
    }
    if (!consists_of(named, possible)) {
      fail("the count ", count, " takes ", possible.empty() ? "no letters" : "the letters " + possible, ", not ",
           quote(named));
    }
  }
  return chosen;
}

std::optional<std::string> spell_list(const rules::map_rule& rule, unsigned self) {
  std::string list;
  for (std::size_t count = 0; count <= 8; ++count) {
    std::string with;
    std::string without;
    for (const auto& [letter, images] : kinds_on(rule.cells())[count]) {
      const auto living = std::ranges::count_if(images, [&](unsigned around) { return rule.lives(around | self); });
      if (living != 0 && living != std::ssize(images)) return std::nullopt;
      (living != 0 ? with : without) += letter;
    }
    if (with.empty()) continue;
    list += std::to_string(count);
    if (!without.empty()) list += with.size() <= without.size() + 1 ? with : '-' + without;
  }
  return list;
}

rules::map_rule from_lists(rules::map_rule::shape cells, std::string_view born, std::string_view stay, int states) {
  const unsigned self = cells == rules::map_rule::shape::moore ? unsigned{centre} : hexagon_centre;
  const kinds_by_count& kinds = kinds_on(cells);
  const std::array lists{parse_list(lower_case(born), kinds), parse_list(lower_case(stay), kinds)};
  return {cells, [&](unsigned index) { return lists[(index & self) != 0 ? 1 : 0][index & ~self]; }, states};
}

}  // namespace

rules::map_rule isotropic_on_hexagons(std::string_view born, std::string_view stay, int states) {
  return from_lists(rules::map_rule::shape::hexagonal, born, stay, states);
}

std::optional<std::string> hensel_name(const rules::map_rule& rule) {
  if (rule.cells() != rules::map_rule::shape::moore) return std::nullopt;
  const std::optional<std::string> born = spell_list(rule, 0);
  const std::optional<std::string> stay = spell_list(rule, centre);
  if (!born || !stay) return std::nullopt;
  return birth_and_survival(*born, *stay, rule.traits().states);
}

}  // namespace detail

rules::map_rule rules::isotropic(std::string_view born, std::string_view stay, int states) {
  return detail::from_lists(map_rule::shape::moore, born, stay, states);
}

}  // namespace topolife
