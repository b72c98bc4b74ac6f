// What is done to a row that is not done inline.

#include <topolife/detail/cell_row.hpp>
#include <topolife/detail/cell_test.hpp>
#include <topolife/rule.hpp>

#include "rule/looking.hpp"
#include "rule/space_trial.hpp"
#include "topology/geometry.hpp"

#include <vector>

namespace topolife::detail {
namespace {

bool call_one_by_one(const rule_data& rule, const cell_row& row) {
  std::vector<any_state> shown(row.degree);
  bool asked_more = false;
  loop_over_cells(row, [&](std::size_t place, any_state self, linked_states<any_state> neighbours, auto /*none*/) {
    for (std::size_t other = 0; other < shown.size(); ++other) shown[other] = neighbours[other];
    const any_cell cell = row.cell_at(place);
    surroundings around{.topology = row.topology,
                        .cell = &cell,
                        .states = shown,
                        .weights = row.weights_of(place),
                        .links_are_repeated = row.links_are_repeated,
                        .seed = rule.seed};
    if (row.time != nullptr) around.when = {row.time->now(), row.time->clock()};
    if (row.draws_made != nullptr) around.draws = row.draws_made[place];
    const any_state next = rule.by_neighbourhood(self, around);
    if (row.draws_made != nullptr) row.draws_made[place] = static_cast<std::uint32_t>(around.draws);
    asked_more |= around.was_inspected || around.was_measured;
    return next;
  });
  return asked_more;
}

}  // namespace

any_cell row_shape::cell_at(std::size_t place) const {
  if (each != nullptr) return each[place];
  if (!is_run || !topology->lattice) return *cell;
  auto along = cell->get<any_point>();
  along[0] += static_cast<coordinate>(place);
  return along;
}

int row_shape::place_toward(std::size_t place, const any_point& offset) const {
  // On a lattice, cells that are not listed all have their neighbours in the same directions.
  if (each == nullptr && !topology->lattice) throw surroundings::unknown_cell{};
  return detail::place_toward(*topology, each != nullptr ? each[place] : *cell, offset);
}

bool apply_to_row(const rule_data& rule, const cell_row& row) {
  return rule.by_row ? rule.by_row(row) : call_one_by_one(rule, row);
}

void test_row(const cell_test& test, const row_shape& row, std::span<any_state> passes) {
  if (row.trial != nullptr) {
    passes[0] = row.trial->answer() ? 1 : 0;
    return;
  }
  const std::optional<any_region>& share = row.topology->share;
  const auto is_own = [&share](const any_cell& cell) { return !share || is_inside(*share, cell.coordinates()); };
  if (row.each == nullptr && row.picked.empty() && test.accepts.along_row && is_own(*row.cell) &&
      is_own(row.cell_at(row.length - 1)))
    return test.accepts.along_row(row.cell->get<any_point>(), passes);

  for (std::size_t wanted = 0; wanted < row.wanted(); ++wanted) {
    const any_cell cell = row.cell_at(row.place_of(wanted));
    passes[row.place_of(wanted)] = is_own(cell) ? test.accepts.at(cell) : any_state{0};
  }
}

}  // namespace topolife::detail
