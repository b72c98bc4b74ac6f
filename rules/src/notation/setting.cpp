#include "notation/setting.hpp"

#include <topolife/topologies/stencils.hpp>

#include "base/text.hpp"
#include "notation/rule_string.hpp"
#include "notation/topology_string.hpp"

namespace topolife {
namespace detail {
namespace {

std::string_view first_given(std::initializer_list<std::string_view> choices) {
  const auto* const given = std::ranges::find_if_not(choices, &std::string_view::empty);
  return given == choices.end() ? "" : *given;
}

/// Without reading the rest, which may be a rule that we lack and are about to replace.
std::string_view grid_of(std::string_view rule) { return trimmed(rule.substr(std::min(rule.find(':'), rule.size()))); }

/// A rule in code may have counts that no cell can reach, but a string with them would be refused.
rule_string within_stencil(rule_string parsed, const lattice& grid) {
  if (!parsed.counting) return parsed;
  const auto clipped = [most = grid.stencil().size(grid.dimensions())](const rules::counts& all) {
    rules::counts kept;
    for (const auto [first, last] : all.intervals())
      kept = std::move(kept) | rules::between(first, std::min(last, most));
    return kept;
  };
  return counting_string({clipped(parsed.counting->born()), clipped(parsed.counting->stay())}, parsed.states);
}

spelt_rule spell_on(const lattice& grid, const std::string& name) {
  try {
    return spell_rule(within_stencil(read_rule_string(name), grid), grid.stencil(), grid.dimensions());
  } catch (const error&) {
    return {name, grid.stencil() == topologies::moore};  // A user's rule keeps whatever name it gave itself.
  }
}

}  // namespace

resolved_setting resolve(const notation& flags, const notation& file, std::size_t dimensions) {
  const std::string_view rule_text = first_given({flags.rule, file.rule});
  rule_string parsed = rule_text.empty() ? rule_string{} : read_rule_string(rule_text);
  const std::string_view wanted_topology = first_given({flags.topology, grid_of(flags.rule)});
  const std::string_view name = first_given({wanted_topology, file.topology, grid_of(file.rule), "infinite"});

  // A file's counting rule gives way to flags about the space, as the rest of the file does.
  if (flags.rule.empty() && parsed.counting) {
    if (!flags.neighbours.empty() || !names_lattice(name)) parsed.neighbours.reset();
    if (!flags.neighbours.empty() || !wanted_topology.empty()) parsed.dimensions = 0;
  }
  const bool keeps_files_neighbours =
      !parsed.neighbours && names_lattice(name) == names_lattice(first_given({file.topology, ":"}));
  topology_request request{
      name, first_given({flags.neighbours, keeps_files_neighbours ? file.neighbours : std::string_view{}}),
      parsed.neighbours};
  const std::size_t stencil_dimensions =
      names_lattice(name) && !request.neighbours.empty() ? read_neighbours(request.neighbours).dimensions() : 0;
  request.dimensions = std::max({dimensions, parsed.dimensions, stencil_dimensions});
  if (request.dimensions == 0) request.dimensions = parsed.usual_dimensions;

  std::vector<std::string> warnings;
  any_space topology = read_topology(request, warnings);
  const any_rule rule = rule_text.empty() ? parsed.rule : checked_rule(parsed);
  any_rule definite = rule.on(topology);
  const bool is_golly_grid = name.starts_with(':') && read_golly_grid(name) != read_golly_grid(":");
  return {{std::move(topology), std::move(definite), std::move(warnings)}, is_golly_grid, wanted_topology.empty()};
}

}  // namespace detail

setting parse_setting(const notation& words) { return detail::resolve(words, {}, 0).value; }

notation notation_of(const any_space& topology, const any_rule& rule) {
  notation words{.topology = topology.name(), .rule = rule.on(topology).name()};
  const std::optional<lattice>& grid = topology.lattice();
  if (!grid) {
    if (std::string_view name = topology.name(); detail::consume(name, "corners "))
      words = {std::string(name), "corners", words.rule};
    return words;
  }

  words.neighbours = detail::neighbours_name(grid->stencil());
  words.topology = words.neighbours.empty() ? "" : detail::lattice_name(*grid);
  const detail::spelt_rule spelt = detail::spell_on(*grid, words.rule);
  words.rule = spelt.text;
  // Left to itself, a Wolfram rule would take an infinite topology to be a line.
  if (words.topology == "infinite" && words.rule.starts_with('W') && detail::is_digit(words.rule[1]))
    words.topology += ":2d";
  if (spelt.implies_neighbours) words.neighbours.clear();
  return words;
}

}  // namespace topolife
