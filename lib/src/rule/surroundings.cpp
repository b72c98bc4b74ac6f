#include <topolife/detail/cell_test.hpp>
#include <topolife/neighbourhood.hpp>

#include "base/text/message.hpp"
#include "rule/script.hpp"
#include "topology/directions.hpp"
#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

#include <algorithm>

namespace topolife::detail {

namespace {

any_state look_off_lattice(const surroundings& around, const any_point& offset) {
  if (around.is_any_degree) return 0;
  if (around.is_example) throw surroundings::unknown_cell{};
  const std::optional<any_cell> wanted = point_toward(*around.topology, *around.cell, offset);
  std::vector<any_cell> neighbours;
  around.topology->neighbours(*around.cell, neighbours);
  const auto place = static_cast<std::size_t>(std::ranges::find(neighbours, wanted) - neighbours.begin());
  return place < around.states.size() ? around.states[place] : any_state{0};
}

}  // namespace

any_state surroundings::at(const any_point& offset) const {
  was_inspected = true;
  if (!topology->lattice) return look_off_lattice(*this, offset);
  const std::vector<any_point>& offsets = offsets_at(*topology, cell->coordinates());
  const auto place = std::ranges::find(offsets, offset);
  if (place == offsets.end()) fail("the rule looks at the offset ", offset, ", which is not in the stencil");
  const question asked{question::kind::neighbour, static_cast<std::size_t>(place - offsets.begin())};
  if (states.size() == offsets.size()) return noted(asked, states[asked.subject]);

  // By an open edge, `states` skips the neighbours that are missing.
  const lattice& grid = topology->require_lattice("looking in a direction");
  const auto exists = [&, centre = cell->get<any_point>()](const any_point& step) {
    return grid.resolve(centre + step).has_value();
  };
  return noted(asked, exists(offset) ? states[static_cast<std::size_t>(std::count_if(offsets.begin(), place, exists))]
                                     : any_state{0});
}

void surroundings::take_notes_from(const surroundings& copy) const {
  draws = copy.draws;
  was_measured = copy.was_measured;
  had_empties_counted = copy.had_empties_counted;
  was_inspected = copy.was_inspected;
  was_indexed = copy.was_indexed;
  was_iterated = copy.was_iterated;
}

bool surroundings::passes(const cell_test& test) const {
  const question asked{.what = question::kind::test, .test = &test};
  if (when.script != nullptr) return noted(asked, is_scripted_to_pass(*when.script, asked));
  const bool is_copy = topology->share && !is_inside(*topology->share, cell->coordinates());
  return noted(asked, !is_copy && test.accepts.at(*cell) != 0);
}

void surroundings::add_to_transcript(answered_questions& list, question asked, std::size_t answer) {
  if (std::ranges::find(list, std::pair(asked, answer)) == list.end()) list.emplace_back(asked, answer);
}

void refuse_index(const any_cell& cell, std::size_t index, std::size_t degree) {
  fail("the rule asks for neighbour ", index, " of the cell ", cell, ", which has only ", degree);
}

}  // namespace topolife::detail
