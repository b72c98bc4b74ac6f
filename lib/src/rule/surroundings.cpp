#include <topolife/detail/cell_test.hpp>
#include <topolife/detail/surroundings.hpp>

#include "base/text/message.hpp"
#include "rule/looking.hpp"
#include "rule/script.hpp"
#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

#include <algorithm>

namespace topolife::detail {

any_state surroundings::at(const any_point& offset, any_state self) const {
  if (!topology->lattice && (is_any_degree || is_example)) {
    if (offset == any_point::filled(offset.size())) return self;
    was_inspected = true;
    if (is_any_degree) return 0;
    throw unknown_cell{};
  }
  const auto answer_at = [&](int place) {
    const auto index = static_cast<std::size_t>(place);
    return index < states.size() ? states[index] : any_state{0};
  };

  if (topology->lattice) {
    const std::vector<any_point>& offsets = offsets_at(*topology, cell->coordinates());
    if (const auto found = std::ranges::find(offsets, offset); found != offsets.end()) {
      was_inspected = true;
      const auto direction = static_cast<std::size_t>(found - offsets.begin());
      const bool has_all = states.size() == offsets.size();
      return noted({question::kind::neighbour, direction},
                   has_all ? states[direction] : answer_at(place_toward(*topology, *cell, offset)));
    }
  }
  const int place = place_toward(*topology, *cell, offset);
  if (place == direction_table::itself) return self;
  was_inspected = true;
  return answer_at(place);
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

void surroundings::note_sum(answered_questions& list, std::span<const any_state> states, bool needs_degree,
                            bool is_by_counts) {
  if (needs_degree) add_to_transcript(list, {question::kind::degree}, states.size());
  if (!is_by_counts) return add_to_transcript(list, {question::kind::every_neighbour}, 0);
  // Each count is asked in turn, until all the live neighbours are accounted for.
  std::size_t left = states.size() - static_cast<std::size_t>(std::ranges::count(states, 0));
  add_to_transcript(list, {question::kind::live}, left);
  for (std::size_t state = 1; left > 0; ++state) {
    const auto count = static_cast<std::size_t>(std::ranges::count(states, state));
    add_to_transcript(list, {question::kind::count, state}, count);
    left -= count;
  }
}

void refuse_index(const any_cell& cell, std::size_t index, std::size_t degree) {
  fail("the rule asks for neighbour ", index, " of the cell ", cell, ", which has only ", degree);
}

}  // namespace topolife::detail
