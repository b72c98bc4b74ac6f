#include "server/changes.hpp"

#include <topolife/core.hpp>
#include <topolife/rules/life_like.hpp>
#include <topolife/topologies.hpp>

#include "base/text/message.hpp"
#include "server/carrying.hpp"
#include "server/fillings.hpp"
#include "server/spaces.hpp"

namespace server {
namespace {

using namespace topolife;
using detail::concat;
using detail::counted;

/// An endless topology shows the same part about its origin, whatever lives there.
std::shared_ptr<const pictures::scene> scene_for(const any_space& topology) {
  if (topology.lattice()) return nullptr;
  return std::make_shared<const pictures::scene>(pictures::scene_of(any_world(topology), {.size = 250}));
}

/// The original cells and rule, as far as they suit a topology, with a word on whatever does not.
document fitted(const document& original, const any_space& topology) {
  document next{carried_to(original.world, topology), rules::by_default, original.about};
  try {
    next.rule = detail::rule_moved_to(original.rule, topology);
  } catch (const error&) {
    next.rule = parse_rule("B2/S12").on(topology);
    next.warnings.push_back(
        concat("the rule ", original.rule.name(), " does not suit these cells, so B2/S12 stands in"));
  }
  if (const std::int64_t lost = population(original.world) - population(next.world);
      lost > 0 && background(original.world) == 0) {
    next.warnings.push_back(concat(counted(lost, "cell"), " did not fit"));
  }

  const int states = next.rule.states();
  const auto counts = histogram(next.world);
  if (const std::int64_t beyond = std::reduce(counts.begin() + states, counts.end()); beyond > 0) {
    next.world = next.world | mapped([states](any_state state) { return state < states ? state : any_state{1}; });
    next.warnings.push_back(concat("this rule lacks the state of ", counted(beyond, "cell"), ", shown in state 1"));
  }
  return next;
}

/// After a choice from a menu, the size and then the cells give way. A size that was typed is kept or refused, though
/// cells that no such space can have still give way.
any_space space_chosen(const std::string& topology, const std::string& neighbours, bool may_adjust,
                       std::vector<std::string>& notes) {
  vet({topology, neighbours});
  if (const std::optional<any_space> near = space_near(topology, neighbours)) {
    if (!may_adjust) return space_named(topology, neighbours);
    if (near->is_finite() && name_of(*near) != topology)
      notes.push_back(concat("for these cells to meet at the seams, it is ", name_of(*near)));
    return *near;
  }
  any_space usual = space_named(topology, "");
  if (usual.lattice() && neighbours != "edges" && neighbours != "corners")
    notes.emplace_back("those cells do not fit this topology, so it has squares");
  return usual;
}

board with_space(const board& before, const question& change) {
  const std::string name = change.fields.at("topology");
  const std::string neighbours = change.fields.at("neighbours");
  std::vector<std::string> notes;
  const any_space topology = is_kind_of_file(name)
                                 ? space_in_file(name, neighbours, change.file, notes)
                                 : space_chosen(name, neighbours, change.fields.value("mayAdjust", false), notes);
  board after{fitted(before.original, topology), before.original, {}, scene_for(topology)};
  if (is_kind_of_file(name)) after.from_file = {name, name == "mesh" && neighbours == "corners" ? "corners" : "edges"};
  after.contents.warnings.insert(after.contents.warnings.begin(), notes.begin(), notes.end());
  return after;
}

/// The present topology, unless the rule's string names other neighbours than squares, or a grid.
setting setting_for_rule(const any_space& present, const std::string& text) {
  if (text.empty()) throw error("type a rule, such as B3/S23");
  const bool names_grid = text.find(':') != std::string::npos;
  if (!names_grid) {
    try {
      return {present, detail::parse_rule_alone(text).on(present)};
    } catch (const error&) {
      if (!present.lattice()) throw;
      const any_space implied = parse_setting({.rule = text}, without_files()).topology;
      if (implied.lattice()->stencil() == topologies::moore) throw;
    }
  }
  setting named = parse_setting({names_grid ? "" : name_of(present), "", text}, without_files());
  vet(named.topology);
  named.warnings.push_back(
      concat("as the rule asks, this is ", name_of(named.topology), " with ", neighbours_of(named.topology), " cells"));
  return named;
}

board with_rule(board table, const question& change) {
  const auto [topology, rule, notes] = setting_for_rule(table.topology(), change.fields.at("rule"));
  table.original.rule = rule;
  table.contents = fitted(table.original, topology);
  table.contents.warnings.insert(table.contents.warnings.begin(), notes.begin(), notes.end());
  return topology.lattice() ? board{table.contents, table.original} : table;
}

/// A pattern opens where the command would open it, unless it is wanted `here`.
board with_pattern(const board& before, const question& change) {
  const std::string name = change.fields.value("name", "");
  if (change.fields.value("here", false)) {
    const document opened = name.empty() ? detail::parse_document_on(change.file, before.topology())
                                         : fitted(open_named(name), before.topology());
    return {opened, opened, before.from_file, before.shown};
  }
  if (name.empty()) {
    const notation stated = stated_notation(change.file);
    vet(stated);
    if (!stated.topology.empty()) space_named(stated.topology, stated.neighbours);
  }
  const document opened = name.empty() ? parse_document(change.file, {}, without_files()) : open_named(name);
  vet(opened.world.topology());
  return {.contents = opened, .shown = scene_for(opened.world.topology())};
}

board with_filling(const board& before, const question& change) {
  const std::string filling = change.fields.at("with");
  document next{any_world(before.topology()), before.contents.rule};
  if (filling == "ships") {
    next = fleet_on(before.topology());
    if (next.rule.name() != before.contents.rule.name())
      next.warnings.push_back(concat("gliders need the rule ", next.rule.name()));
  } else if (filling == "soup") {
    const json view = change.fields.value("view", json());
    next.world =
        soup_on(before, change.fields.at("seed"), view.is_null() ? std::nullopt : std::optional(region_from(view)));
  }
  // The rule that was chosen outlasts one that only stands in for it.
  return {next, {next.world, filling == "ships" ? next.rule : before.original.rule}, before.from_file, before.shown};
}

/// The page records a stroke without asking first, so a cell or a state that is not there is passed over.
board with_strokes(const board& before, const question& change) {
  any_world drawn = before.contents.world;
  for (const json& stroke : change.fields.at("strokes")) {
    std::vector<any_cell> cells;
    for (const json& place : stroke.at("cells")) {
      if (const std::optional<any_cell> cell = cell_from(before, place)) cells.push_back(*cell);
    }
    const int state = std::clamp(stroke.at("state").get<int>(), 0, before.contents.rule.states() - 1);
    drawn = drawn.with(cells, static_cast<any_state>(state));
  }
  board after = before.holding(drawn);
  const std::int64_t left_out = before.cells_left_out();
  if (const auto whole = left_out > 0 ? with_cells_left_out(drawn, before.original.world) : std::nullopt) {
    after.original.world = *whole;
    after.contents.warnings = {concat(counted(left_out, "cell"), " did not fit")};
  }
  return after;
}

}  // namespace

board changed(const board& before, const question& change) {
  const std::string kind = change.fields.at("kind");
  if (kind == "space") return with_space(before, change);
  if (kind == "rule") return with_rule(before, change);
  if (kind == "pattern") return with_pattern(before, change);
  if (kind == "filling") return with_filling(before, change);
  if (kind == "strokes") return with_strokes(before, change);
  throw error("there is no such change");
}

board blank_board() {
  const setting plane = parse_setting({});
  return {{any_world(plane.topology), plane.rule}};
}

std::optional<any_cell> cell_from(const board& table, const json& place) {
  const any_point p = point_from(place);
  if (!table.shown) return table.topology().contains(p) ? std::optional<any_cell>(p) : std::nullopt;
  if (p.size() != 1 || p[0] < 0 || p[0] >= std::ssize(table.shown->cells)) return std::nullopt;
  return table.shown->cells[static_cast<std::size_t>(p[0])];
}

}  // namespace server
