// "B3/S23" in all its spellings: with or without letters, in any order, with states, Hensel's letters or a suffix.
#include <topolife/rules/map_rule.hpp>
#include <topolife/topologies/stencils.hpp>

#include "arrangements.hpp"
#include "base/text/text.hpp"
#include "notation/rule_string.hpp"
#include "notation/topology_string.hpp"

#include <array>
#include <utility>

namespace topolife::detail {
namespace {

constexpr std::string_view hensel_letters = "cekainyqjrtwz";

std::optional<stencil> take_suffix(std::string_view& text) {
  const auto take = [&text](std::string_view suffix) {
    if (!text.ends_with(suffix)) return false;
    text.remove_suffix(suffix.size());
    return true;
  };
  for (const named_tiling& tiling : named_tilings()) {
    if (!tiling.suffix.empty() && take(lower_case(tiling.suffix))) return tiling.neighbours;
  }
  if (take("v")) return topologies::von_neumann;
  return std::nullopt;
}

/// Survival, birth and states: the order in which parts that have no letter are taken.
using parts = std::array<std::optional<std::string_view>, 3>;

parts split_parts(std::string_view text) {
  parts found;
  std::vector<std::string_view> unlabelled;
  for (std::string_view piece : split(text, "/_")) {
    do {
      const std::size_t label = piece.empty() ? std::string_view::npos : std::string_view("sbgc").find(piece[0]);
      const bool is_labelled = label != std::string_view::npos;
      piece.remove_prefix(is_labelled ? 1 : 0);
      const std::string_view content = piece.substr(0, piece.find_first_of("sbg"));
      piece.remove_prefix(content.size());
      if (!is_labelled) {
        unlabelled.push_back(content);
      } else if (std::exchange(found[std::min<std::size_t>(label, 2)], content)) {
        fail("it gives one of its lists twice");
      }
    } while (!piece.empty());
  }
  if (unlabelled.size() == 1 && !found[0] && !found[1])
    fail("it needs a slash, or a B or an S, to say what the numbers are");
  for (const std::string_view content : unlabelled) {
    auto* const free = std::ranges::find(found, parts::value_type{});
    if (free == found.end()) fail("it has more parts than birth, survival and the number of states");
    *free = content;
  }
  return found;
}

rules::counts read_counts(std::string_view list, bool is_triangular) {
  if (list.find(',') != std::string_view::npos || list.find("..") != std::string_view::npos)
    return read_count_list(list);
  const std::string_view digits = is_triangular ? "0123456789xyz" : "0123456789";
  std::vector<int> numbers;
  for (const char c : list) {
    if (digits.find(c) == std::string_view::npos) fail(quote({&c, 1}), " stands where a count should");
    numbers.push_back(static_cast<int>(digits.find(c)));
  }
  return numbers;
}

}  // namespace

rule_string read_birth_and_survival(std::string_view text) {
  const std::optional<stencil> neighbours = take_suffix(text);
  const parts found = split_parts(text);
  const std::string_view stay = found[0].value_or("");
  const std::string_view born = found[1].value_or("");
  const int states = found[2] ? read_count(*found[2]) : 2;

  const bool is_triangular = neighbours == stencil(topologies::triangular);
  const std::string both = concat(born, stay);
  if (!is_triangular && both.find_first_of(concat(hensel_letters, neighbours ? "omp" : "")) != std::string::npos) {
    if (neighbours == stencil(topologies::hexagonal)) return map_string(isotropic_on_hexagons(born, stay, states));
    if (neighbours)
      fail("only squares, and hexagons with the suffix H, have letters for arrangements; elsewhere, use a MAP rule");
    return map_string(rules::isotropic(born, stay, states));
  }
  if (both.find('-') != std::string::npos && both.find_first_of(",.") == std::string::npos) {
    fail("a minus goes before Hensel's letters; write a range as 2..3");
  }
  return counting_string({read_counts(born, is_triangular), read_counts(stay, is_triangular)}, states, neighbours,
                         neighbours ? neighbours->dimensions() : 0);
}

}  // namespace topolife::detail
