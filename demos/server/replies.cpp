#include "server/replies.hpp"

#include <topolife/core.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <unordered_set>

namespace server {
namespace {

using namespace topolife;
using nlohmann::json;

std::string text_of(const json& value) { return value.dump(-1, ' ', true, json::error_handler_t::replace); }

/// Counts are strings, since they may be past what JavaScript's numbers hold.
json frame_of(const document& contents, const pictures::scene& shown) {
  const any_world& w = contents.world;
  const notation words = notation_of(w.topology(), contents.rule);
  const engine used = last_engine(w) ? *last_engine(w) : choose_engine(w, contents.rule).engine;
  std::vector<std::string> palette;
  for (const auto [red, green, blue] : pictures::palette_for(contents.rule.states())) {
    palette.push_back(fmt::format("#{:02x}{:02x}{:02x}", red, green, blue));
  }
  return {{"states", std::vector<any_state>(states_of(w, shown.cells))},
          {"generation", std::to_string(w.generation())},
          {"population", used == engine::light_cone ? "endless" : std::to_string(population(w))},
          {"engine", to_string(used)},
          {"topology", words.topology},
          {"rule", words.rule},
          {"palette", palette},
          {"name", contents.about.name},
          {"author", contents.about.author},
          {"comments", contents.about.comments},
          {"warnings", contents.warnings}};
}

/// The neighbours by name, even where they are the default or the rule's string implies them.
std::string neighbours_of(const any_space& topology) {
  std::string name = notation_of(topology, [](bool alive, int /*live*/) { return alive; }).neighbours;
  if (!name.empty()) return name;
  return topology.lattice() ? "moore" : "edges";
}

}  // namespace

std::string catalogue_json() {
  const auto listed = [](const std::vector<catalogue_entry>& entries) {
    json list;
    for (const auto& [name, example, summary] : entries) {
      list.push_back({{"name", name}, {"example", example}, {"summary", summary}});
    }
    return list;
  };
  return text_of({{"rules", listed(named_rules())}, {"patterns", listed(named_patterns())}});
}

std::string frame_json(const document& contents, const pictures::scene& shown) {
  return text_of(frame_of(contents, shown));
}

std::string scene_json(const board& table) {
  const any_space topology = table.contents.world.topology();
  json whole = frame_of(table.contents, table.shown);
  whole.update({{"links", table.shown.links},
                {"solid", table.shown.is_solid},
                {"hasSurface", pictures::has_surface(topology)},
                {"endless", topology.lattice() && !topology.is_finite()},
                {"neighbours", neighbours_of(topology)}});
  for (const polygon& outline : table.shown.outlines) {
    std::vector<double> corners;
    for (const vertex& corner : outline) corners.insert(corners.end(), {corner.x, corner.y, corner.z});
    whole["outlines"].push_back(corners);
  }
  return text_of(whole);
}

std::string neighbours_json(const board& table, std::size_t place) {
  const std::vector<any_cell>& cells = table.shown.cells;
  const std::vector<any_cell> listed = neighbours(table.contents.world, cells[place]);
  const std::unordered_set<any_cell> around(listed.begin(), listed.end());
  std::vector<std::size_t> places;
  for (std::size_t other = 0; other < cells.size(); ++other) {
    if (around.contains(cells[other])) places.push_back(other);
  }
  return text_of({{"cell", to_string(cells[place])}, {"neighbours", places}});
}

std::string error_json(const field_error& problem) {
  return text_of({{"field", problem.field}, {"message", problem.what()}});
}

}  // namespace server
