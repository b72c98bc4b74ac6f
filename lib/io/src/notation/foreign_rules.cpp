// The spellings that other programs have for counting rules: wide neighbourhoods, and three dimensions.
#include <topolife/rules/larger_than_life.hpp>
#include <topolife/topologies/stencils.hpp>

#include "base/text/text.hpp"
#include "notation/rule_string.hpp"
#include "notation/wide_neighbours.hpp"

#include <algorithm>
#include <map>

namespace topolife::detail {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

/// Survival counts that take in the cell itself, as counts that do not.
rules::counts less_self(const rules::counts& totals) {
  rules::counts result;
  for (const auto [first, last] : totals.intervals()) {
    if (last > 0) result = std::move(result) | rules::between(std::max(first - 1, 0), last - 1);
  }
  return result;
}

rule_string wide_string(const stencil& neighbours, const rules::life_like& rule, int states) {
  const rules::larger_than_life checked(neighbours, rule, states);
  return counting_string(rule, states, checked.neighbours());
}

/// Radius, birth from and to, and survival from and to.
rule_string from_five(const std::vector<std::string_view>& numbers) {
  const auto range = [&](std::size_t k) { return rules::between(read_count(numbers[k]), read_count(numbers[k + 1])); };
  return wide_string(topologies::moore(read_count(numbers[0])), {range(1), less_self(range(3))}, 2);
}

rule_string shaped_string(const wide_neighbourhood& around, const rules::life_like& rule, int states) {
  const stencil neighbours = around.as_stencil();
  if (neighbours.has_weights() || !around.state_weights.empty()) around.require_counts_in_reach(rule);
  if (around.state_weights.empty()) return counting_string(rule, states, neighbours, 2);
  return {.rule = rule_weighing_states(around, rule, states), .neighbours = neighbours, .dimensions = 2};
}

/// "r5,c0,m1,s34..58,b34..45,nm". An item with no letter continues the list before it.
rule_string from_lettered_items(std::string_view text) {
  std::map<char, std::string> items{{'c', "2"}, {'m', "0"}, {'n', "m"}};
  char letter = 'r';
  for (const std::string_view item : words_of(text, ",")) {
    // The weights of the states follow those of the cells, and may start with a letter.
    const bool is_weights = letter == 'n' && items['n'].starts_with('w') && consists_of(item, "0123456789abcdefhl") &&
                            items.contains('s') && items.contains('b');
    if (is_digit(item[0]) || is_weights) {
      items[letter] += concat(',', item);
      continue;
    }
    letter = item[0];
    if (std::string_view("rcmsbn").find(letter) == std::string_view::npos)
      fail(quote(item), " is not one of its parts");
    items[letter] = item.substr(1);
  }
  if (!items.contains('s') || !items.contains('b')) fail("it needs both an S and a B");
  if (items['m'] != "0" && items['m'] != "1") fail("M is 0 or 1");
  const std::map<std::string, ball_stencil> shapes{
      {"m", topologies::moore}, {"n", topologies::von_neumann}, {"c", topologies::circular}};
  const int radius = read_count(items['r']);
  const int states = std::max(read_count(items['c']), 2);
  std::optional<wide_neighbourhood> around;
  if (!shapes.contains(items['n'])) around = read_wide_neighbourhood(radius, items['n']);

  // Weights say for themselves whether the cell is counted.
  const bool counts_self = items['m'] == "1" && !items['n'].starts_with('w') && items['n'] != "g";
  const rules::counts stay = read_count_list(items['s']);
  rules::counts born;
  // Where the cell itself is counted, Golly lets a birth range end on a total that no dead cell can have.
  int most = -2;
  if (counts_self) most = around ? static_cast<int>(around->cells.size()) : shapes.at(items['n'])(radius).size(2);
  const rules::counts listed = read_count_list(items['b']);
  for (const auto [first, last] : listed.intervals())
    born = std::move(born) | rules::between(first, last == most + 1 ? most : last);
  const rules::life_like rule(born, counts_self ? less_self(stay) : stay);
  return around ? shaped_string(*around, rule, states) : wide_string(shapes.at(items['n'])(radius), rule, states);
}

rule_string spatial_string(std::string_view born, std::string_view stay, int states, const stencil& neighbours) {
  rule_string parsed = counting_string({read_count_list(born), read_count_list(stay)}, states, neighbours, 3);
  parsed.usual_dimensions = 3;
  return parsed;
}

}  // namespace

std::optional<rule_string> read_wide_rule(std::string_view text) {
  if (const auto numbers = split(text, ","); numbers.size() == 5 && consists_of(text, "0123456789,"))
    return from_five(numbers);
  if (text.size() < 2 || text[0] != 'r' || !is_digit(text[1])) return std::nullopt;
  if (text.find(',') != std::string_view::npos) return from_lettered_items(text);
  std::string letters(text);
  std::erase_if(letters, is_digit);
  if (letters != "rbtst") fail("of lifelib's forms, only r5b34t45s34t58 is supported");
  return from_five(split(text.substr(1), "bts"));
}

std::optional<stencil> spatial_stencil(char letter) {
  if (letter == 'm') return topologies::moore;
  if (letter == 'f' || letter == 'v') return topologies::von_neumann;
  std::vector<any_point> offsets = stencil(topologies::moore).offsets(3);
  std::erase_if(offsets, [letter](const any_point& offset) {
    const auto axes_moved = 3 - std::ranges::count(offset, 0);
    const bool is_in_plane = offset[0] + offset[1] + offset[2] == 0;
    const bool is_hexahedral = axes_moved == 1 || (axes_moved == 2 && is_in_plane);
    const bool is_wanted =
        (letter == 'c' && axes_moved == 3) || (letter == 'e' && axes_moved == 2) || (letter == 'h' && is_hexahedral);
    return !is_wanted;
  });
  return offsets.empty() ? std::nullopt : std::optional(stencil::listed(offsets));
}

std::optional<rule_string> read_spatial_rule(std::string_view text) {
  if (text.size() == 4 && consists_of(text, decimal_digits)) {
    const auto range = [text](std::size_t k) { return read_count_list(concat(text[k], "..", text[k + 1])); };
    rule_string parsed = counting_string({range(2), range(0)}, 2);
    parsed.usual_dimensions = 3;
    return parsed;
  }
  if (consume(text, "3d")) {
    const bool has_suffix = !text.empty() && text.back() >= 'a';
    const std::optional<stencil> neighbours = spatial_stencil(has_suffix ? text.back() : 'm');
    if (!neighbours) fail("the suffixes of a 3D rule are F or V, C, E and H");
    const std::vector<std::string_view> lists = split(text.substr(0, text.size() - (has_suffix ? 1 : 0)), "/");
    if (lists.size() != 2) fail("a 3D rule is survival, a slash, and birth");
    return spatial_string(lists[1], lists[0], 2, *neighbours);
  }
  const std::vector<std::string_view> lists = split(text, "/");
  if (lists.size() != 4) return std::nullopt;
  if (lists[3] != "m" && lists[3] != "n" && lists[3] != "vn") fail("its fourth part is the neighbourhood: M, N or VN");
  return spatial_string(lists[1], lists[0], read_count(lists[2]),
                        lists[3] == "m" ? topologies::moore : topologies::von_neumann);
}

}  // namespace topolife::detail
