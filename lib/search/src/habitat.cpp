#include "habitat.hpp"

#include <topolife/cycle.hpp>
#include <topolife/detail/cell_test.hpp>
#include <topolife/questions.hpp>

#include "base/text/message.hpp"
#include "base/threads/interruption.hpp"
#include "shape_table.hpp"
#include "topology/geometry.hpp"

#include <numeric>
#include <unordered_set>

namespace topolife::detail {

std::optional<any_point> period_in_space(const lattice& grid, const any_rule& rule) {
  if (data_of(rule).is_positional) return std::nullopt;
  any_point period = period_of(grid.stencil(), grid.dimensions());
  for (const auto& test : data_of(rule).tests) {
    if (test->period.size() != period.size()) return std::nullopt;
    for (std::size_t axis = 0; axis < period.size(); ++axis) period[axis] = std::lcm(period[axis], test->period[axis]);
  }
  return period;
}

bool only_counts(const any_rule& rule) {
  const rule_data& data = data_of(rule);
  return !data.is_positional && data.tests.empty() && counts_neighbours(data);
}

bool has_growing_cells(const any_space& where) {
  const cell_type* const type = access::data(where)->cell;
  return !where.is_finite() && !where.lattice() && type != nullptr && type->dimensions == 0 &&
         type->heap_bytes != nullptr;
}

std::string prefix_of(const orbit& path) {
  if (!path.moves && path.period == 1) return concat("xs", path.phases.front().size());
  return concat(path.moves ? "xq" : "xp", path.period / path.periods_a_lap);
}

void require_rule_of_bytes(const any_space& where, const any_rule& rule) {
  if (data_of(rule.on(where)).values != nullptr)
    fail("a search takes only states from 0 to 255, and this rule is not for bools, enums or integers");
}

std::unique_ptr<habitat> habitat::of(const any_space& where, const any_rule& rule) {
  require_rule_of_bytes(where, rule);
  const any_rule definite = rule.on(where);
  for (any_world empty(where); empty.generation() < std::max<std::int64_t>(period_of(definite, where), 1);) {
    empty = empty | evolve(definite);
    if (!is_listable(access::data(empty)) || background(empty) != 0 || population(empty) != 0)
      fail("objects can be told apart only in empty space, and this rule may bring that to life");
  }
  const std::optional<lattice>& grid = where.lattice();
  const std::optional<any_point> period =
      grid && is_all_unbounded(*grid) ? period_in_space(*grid, definite) : std::nullopt;
  return period ? make_open_lattice(where, definite, *period) : make_linked_habitat(where, definite);
}

habitat::habitat(any_space where, const any_rule& rule, engine for_few_cells, engine for_many_cells)
    : topology_(std::move(where)),
      rule_(rule),
      step_(evolve(rule, 1, {.engine = for_few_cells, .threads = 1})),
      for_many_cells_(for_many_cells) {}

std::int64_t habitat::rule_period() const {
  if (!data_of(rule_).is_timed) return 1;
  const std::int64_t period = period_of(rule_, topology_);
  if (period == 0) fail("nothing repeats under a rule that draws at random or asks for the generation");
  return period;
}

any_world habitat::world_of(const cell_list& cells, std::int64_t generation) const {
  return access::face<any_world>(with_generation(world_from(access::data(topology_), cells), generation));
}

cell_list habitat::next(const cell_list& cells, std::int64_t generation) const {
  heed_interruption(cells.size());
  return live_list(world_of(cells, generation) | step_);
}

cell_index habitat::cells_reading(const cell_list& cells) const {
  cell_index reached("the cells near a pattern");
  for (const placed_state& one : cells) reached.insert(one.cell);
  std::vector<any_cell> around;
  for (const placed_state& one : cells) {
    access::data(topology_)->presumed_readers()(one.cell, around);
    for (const any_cell& other : around) reached.insert(other);
  }
  return reached;
}

any_world habitat::advance(any_world w, std::int64_t steps, const search::settling_limits& limits) const {
  for (const std::int64_t last = w.generation() + steps; w.generation() < last && !limits.stop.stop_requested();) {
    w = w | evolve(rule_, std::min(last - w.generation(), longest_leg()),
                   {.engine = for_many_cells_, .threads = 1, .stop = limits.stop});
    if (w.generation() < last && !topology_.is_finite() && population(w) > limits.population) break;
  }
  return w;
}

disjoint_sets habitat::join_near(const cell_list& cells) const {
  disjoint_sets sets(cells.size());
  const cell_relation& readers = access::data(topology_)->presumed_readers();
  cell_index reached("the cells near a pattern");
  std::vector<std::size_t> first_to_reach;
  std::vector<any_cell> around;
  for (std::size_t number = 0; number < cells.size(); ++number) {
    readers(cells[number].cell, around);
    around.push_back(cells[number].cell);
    for (const any_cell& other : around) {
      const std::size_t place = reached.insert(other);
      place == first_to_reach.size() ? first_to_reach.push_back(number) : sets.join(number, first_to_reach[place]);
    }
  }
  return sets;
}

disjoint_sets habitat::join_linked(const cell_list& cells) const {
  cell_index ground("the cells of a pattern");
  for (const placed_state& one : cells) ground.insert(one.cell);
  return {ground, access::data(topology_)->neighbours};
}

std::vector<cell_list> habitat::groups_of(const cell_list& cells) const {
  disjoint_sets near = join_near(cells);
  // For the first cell of each set, how many that has; and then the number of its group.
  std::vector<std::size_t> of_root(cells.size());
  std::size_t count = 0;
  for (std::size_t number = 0; number < cells.size(); ++number) count += of_root[near.root_of(number)]++ == 0 ? 1U : 0U;
  std::vector<cell_list> groups;
  groups.reserve(count);
  for (std::size_t number = 0; number < cells.size(); ++number) {
    const std::size_t root = near.root_of(number);
    if (root == number) {
      const std::size_t size = std::exchange(of_root[root], groups.size());
      groups.emplace_back().reserve(size);
    }
    groups[of_root[root]].push_back(cells[number]);
  }
  return groups;
}

orbit habitat::run_alone(const cell_list& cells, std::int64_t generation, std::int64_t horizon,
                         const std::function<bool(orbit&)>& is_back) const {
  const std::size_t most_cells = (8 * cells.size()) + 200;
  orbit path{generation, {cells}};
  std::unordered_set<std::size_t> shapes;
  for (std::int64_t age = 1; age <= horizon; ++age) {
    const cell_list& now = path.phases.emplace_back(next(path.phases.back(), generation + age - 1));
    if (now.empty() || now.size() > most_cells) break;
    if (age % rule_period() != 0) continue;
    if (now.size() == cells.size() && is_back(path)) break;
    if (!shapes.insert(hash_of_shape({now, offset_of(now), 0})).second) break;
  }
  return path;
}

}  // namespace topolife::detail
