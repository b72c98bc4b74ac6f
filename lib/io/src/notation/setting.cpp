#include "notation/setting.hpp"

#include <topolife/io/files.hpp>
#include <topolife/io/shape_files.hpp>
#include <topolife/topologies/stencils.hpp>

#include "base/text/text.hpp"
#include "notation/rule_string.hpp"
#include "notation/topology_string.hpp"
#include "notation/wide_neighbours.hpp"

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
  const auto clipped = [most = highest_count(grid)](const rules::counts& all) {
    rules::counts kept;
    for (const auto [first, last] : all.intervals())
      kept = std::move(kept) | rules::between(first, std::min(last, most));
    return kept;
  };
  return counting_string({clipped(parsed.counting->born()), clipped(parsed.counting->stay())}, parsed.rule.states());
}

/// The same for each part of a name.
rule_name within_stencil(rule_name name, const lattice& grid, const rule_finder& files) {
  for (rule_name& part : name.parts) part = within_stencil(std::move(part), grid, files);
  if (name.kind != rule_name::form::plain) return name;
  const rule_string whole = read_rule_string(name.text, files);
  const rule_string fitted = within_stencil(whole, grid);
  if (fitted.counting != whole.counting) name.text = spell_rule(fitted, whole.neighbours, whole.dimensions).text;
  return name;
}

rule_string read_within_stencil(std::string_view text, const lattice& grid, const rule_finder& files) {
  const rule_name name = parse_rule_name(text);
  if (name.kind == rule_name::form::plain) return within_stencil(read_rule_string(text, files), grid);
  return read_composed_rule(within_stencil(name, grid, files), files);
}

/// Golly counts a triangle's parity from the corner of a bounded grid.
stencil from_corner(const stencil& neighbours, std::string_view grid) {
  const std::optional<wide_neighbourhood> around =
      neighbours.classes() > 1 ? wide_neighbourhood_of(neighbours) : std::nullopt;
  if (!around) return neighbours;
  const std::vector<axis> axes = read_golly_grid(grid);
  return around->as_stencil((axes[0].origin + axes[1].origin) % 2 != 0);
}

spelt_rule spell_on(const lattice& grid, const any_rule& rule) {
  const std::string& name = rule.name();
  // Such a rule may be slow to make again.
  if (data_of(rule).is_defined_by_name) return {name, true};
  try {
    const rule_string parsed = read_within_stencil(name, grid, {rule_files_of(rule)});
    spelt_rule spelt = spell_rule(parsed, grid.stencil(), grid.dimensions());
    spelt.usual_dimensions = parsed.usual_dimensions;
    return spelt;
  } catch (const error&) {
    return {name, grid.stencil() == topologies::moore};  // A user's rule keeps whatever name it gave itself.
  }
}

}  // namespace

std::vector<std::filesystem::path> files_behind(const any_space& topology, const any_rule& rule) {
  const any_rule definite = rule.on(topology);
  std::vector<std::filesystem::path> paths;
  for (const rule_file_ptr& file : rule_files_of(definite))
    paths.insert(paths.end(), file->paths.begin(), file->paths.end());
  if (const auto file = topology.lattice() ? std::nullopt : file_named_by(notation_of(topology, definite).topology))
    paths.push_back(*file);
  return paths;
}

any_rule rule_read_for(const any_space& topology, std::string_view text, const rule_finder& tables) {
  if (text.empty()) return rule_string{}.rule.on(topology);
  rule_string parsed = read_rule_string(text, tables);
  if (parsed.counting) {
    parsed.neighbours.reset();
    parsed.dimensions = 0;
  }
  return checked_rule(parsed).on(topology);
}

any_rule rule_moved_to(const any_rule& rule, const any_space& topology) {
  return rule_read_for(topology, rule.name(), {rule_files_of(rule)});
}

file_access access_under(const reading_options& options) {
  file_access files{{}, {}, options.opens_named_files};
  if (options.opens_named_files)
    files.rules = {.own_folders = options.rule_folders, .golly_folders = usual_golly_folders(), .takes_paths = true};
  constexpr std::array<std::string_view, 4> readings{"", "grid", "coords",
                                                     "negative"};  // As `pattern_reading` has them.
  if (const auto* const found = std::ranges::find(readings, options.as); found != readings.end()) {
    files.pattern_format = static_cast<pattern_reading>(found - readings.begin());
  } else if (graph_format_named(options.as)) {
    files.graph_format = options.as;
  } else {
    fail("a file cannot be read as ", quote(options.as),
         "; a pattern may be read as grid, coords or negative, and a graph as ", graph_format_names());
  }
  return files;
}

resolved_setting resolve(const notation& flags, const notation& file, std::size_t dimensions, file_access files) {
  files.rules.takes_paths = files.rules.takes_paths && !flags.rule.empty();
  const std::string_view rule_text = first_given({flags.rule, file.rule});
  rule_string parsed = rule_text.empty() ? rule_string{} : read_rule_string(rule_text, files.rules);
  const std::string_view wanted_topology = first_given({flags.topology, grid_of(flags.rule)});
  const std::string_view name = first_given({wanted_topology, file.topology, grid_of(file.rule), "infinite"});

  // A file's counting rule gives way to flags about the space, as the rest of the file does.
  if (flags.rule.empty() && parsed.counting) {
    if (!flags.neighbours.empty() || !names_lattice(name)) parsed.neighbours.reset();
    if (!flags.neighbours.empty() || !wanted_topology.empty()) parsed.dimensions = 0;
  }
  const bool has_room = parsed.takes_more_neighbours && flags.rule.empty();
  const bool keeps_files_neighbours =
      (!parsed.neighbours || has_room) && names_lattice(name) == names_lattice(first_given({file.topology, ":"}));
  topology_request request{
      name, first_given({flags.neighbours, keeps_files_neighbours ? file.neighbours : std::string_view{}}),
      parsed.neighbours};
  if (request.implied && name.starts_with(':')) request.implied = from_corner(*request.implied, name);
  request.graph_format = files.graph_format;
  request.opens_files = files.opens_named_files;
  const std::size_t stencil_dimensions =
      names_lattice(name) && !request.neighbours.empty() ? read_neighbours(request.neighbours).dimensions() : 0;
  request.dimensions = std::max({dimensions, parsed.dimensions, stencil_dimensions});
  if (request.dimensions == 0) request.dimensions = parsed.usual_dimensions;

  std::vector<std::string> warnings;
  const bool is_named_by_pattern = wanted_topology.empty() && file_named_by(name) && files.opens_named_files;
  any_space topology =
      is_named_by_pattern ? files.open_named_topology(request, warnings) : read_topology(request, warnings);
  // Version 2 wrote the parts of a composed rule with all their counts.
  const std::string_view body = rule_text.substr(0, rule_text.find(':'));
  const bool is_as_saved = files.is_own_file && flags == notation{} && topology.lattice();
  if (is_as_saved && !own_rule_name(std::string(body)).parts.empty())
    parsed = read_within_stencil(body, *topology.lattice(), files.rules);
  const any_rule rule = rule_text.empty() ? parsed.rule : checked_rule(parsed);
  any_rule definite = rule.on(topology);
  const bool is_golly_grid = name.starts_with(':') && read_golly_grid(name) != read_golly_grid(":");
  return {{std::move(topology), std::move(definite), std::move(warnings)}, is_golly_grid, wanted_topology.empty()};
}

}  // namespace detail

setting parse_setting(const notation& words, const reading_options& options) {
  return detail::resolve(words, {}, 0, detail::access_under(options)).value;
}

notation notation_of(const any_space& topology, const any_rule& rule) {
  const any_rule definite = rule.on(topology);
  notation words{.topology = topology.name(), .rule = definite.name()};
  const std::optional<lattice>& grid = topology.lattice();
  if (!grid) {
    if (std::string_view name = topology.name(); detail::consume(name, "corners "))
      words = {std::string(name), "corners", words.rule};
    return words;
  }

  words.neighbours = detail::neighbours_name(grid->stencil());
  words.topology = detail::lattice_name(*grid);
  const detail::spelt_rule spelt = detail::spell_on(*grid, definite);
  words.rule = spelt.text;
  // Left to itself, a Wolfram rule would take an infinite topology to be a line.
  if (words.topology == "infinite" && spelt.usual_dimensions != 2) words.topology += ":2d";
  if (spelt.implies_neighbours) words.neighbours.clear();
  return words;
}

std::vector<std::array<std::uint8_t, 3>> colours_of(const any_rule& rule) {
  const std::vector<detail::rule_file_ptr> files = detail::rule_files_of(rule);
  return files.empty() ? decltype(detail::rule_file::colours){} : files.front()->colours;
}

}  // namespace topolife
