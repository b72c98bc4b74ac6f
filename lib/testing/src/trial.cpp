#include "trial.hpp"

#include <topolife/evolve.hpp>
#include <topolife/testing/generators.hpp>

#include "base/text/message.hpp"
#include "sample.hpp"

#include <cmath>

namespace topolife::detail {
namespace {

/// What was drawn, with the type that tells a failure how to show it.
template <std::copyable Value>
struct portrayed {
  Value value;
  const tested_type* type;
};

void showValue(const portrayed<world_data>& drawn, std::ostream& out) { out << portrait(drawn.value, *drawn.type); }
void showValue(const portrayed<any_value>& drawn, std::ostream& out) { out << drawn.type->spell(drawn.value.data()); }

template <std::copyable Value>
rc::Gen<portrayed<Value>> with_portraits(rc::Gen<Value> values, const tested_type& type) {
  return rc::gen::map(std::move(values), [&type](Value value) { return portrayed<Value>{std::move(value), &type}; });
}

rc::Gen<world_data> worlds_of_values(const any_space& where, const testing::trial_options& options) {
  if (!options.rule) fail("worlds of .values need a .rule that takes them");
  if (options.states != 0) fail("give .states or .values, but not both");
  const state_type& type = options.values.type().state;
  const any_rule rule = options.rule->on(where);
  const state_type* const taken = data_of(rule).values;
  if (taken != nullptr ? *taken != type : !type.is_whole())
    fail("the .values are of another type than the rule takes; 1, 1.0 and 1.0F all differ");
  return arbitrary_worlds(where, options.values);
}

rc::Gen<world_data> worlds_of_bytes(const any_space& where, const testing::trial_options& options) {
  const std::optional<any_rule> rule = options.rule ? std::optional(options.rule->on(where)) : std::nullopt;
  if (rule && data_of(*rule).values != nullptr)
    fail("the rule's states are not bytes; give .values, a list or a generator of those that the worlds should use");
  if (rule && !data_of(*rule).traits && options.states == 0) {
    fail("the rule does not declare how many states it has; give .states to say how many the worlds should use");
  }
  const int declared = rule ? rule->states() : 2;
  return rc::gen::map(arbitrary_worlds(where, options.states != 0 ? options.states : declared),
                      [](const any_world& w) { return access::data(w); });
}

/// The first of these cells at which two worlds differ; empty if there is none.
std::string difference_at(const trial& t, const outcome_of& one, const outcome_of& other,
                          std::span<const any_cell> cells) {
  const std::vector<any_value> mine = t.states_of(one.world, cells);
  const std::vector<any_value> theirs = t.states_of(other.world, cells);
  for (std::size_t place = 0; place < cells.size(); ++place) {
    if (t.are_same(mine[place], theirs[place])) continue;
    return concat(one.way, " gives ", t.type.spell(mine[place].data()), " at ", cells[place], ", but ", other.way,
                  " gives ", t.type.spell(theirs[place].data()));
  }
  return {};
}

}  // namespace

world_data trial::evolved(const world_data& w, int by, engine which) const {
  return evolution{rule, by, {.engine = which}}.run(w, type.state);
}

std::vector<any_value> trial::states_of(const world_data& w, std::span<const any_cell> cells) const {
  budgeted_vector<any_state> bytes("the list of states", cells.size() * type.state.size);
  read_states(w, type.state, cells, bytes.data());
  std::vector<any_value> states;
  states.reserve(cells.size());
  for (std::size_t k = 0; k < cells.size(); ++k) states.emplace_back(type.state, &bytes[k * type.state.size]);
  return states;
}

bool trial::are_same(const any_value& one, const any_value& other) const {
  if (one == other) return true;
  if (options.same.holds) return options.same.holds(one.data(), other.data());
  return type.is_near(one.data(), other.data(), options.tolerance);
}

std::string trial::difference(const outcome_of& one, const outcome_of& other) const {
  if (!is_listable(one.world) || !is_listable(other.world)) {
    const std::vector<any_cell> cells = sample_cells(*one.world.topology, cells_compared);
    const std::string first = difference_at(*this, one, other, cells);
    return first.empty() ? first : concat(first, " (the ", cells.size(), " cells nearest the origin were compared)");
  }
  if (same_cells(one.world, other.world)) return {};
  std::vector<any_cell> cells;
  for (const world_data& w : {one.world, other.world})
    for_each_live(w, [&cells](const any_cell& cell, any_state /*footprint*/) { cells.push_back(cell); });
  const std::string first = difference_at(*this, one, other, cells);
  if (first.empty() && are_same(background_value(one.world, type.state), background_value(other.world, type.state)))
    return {};
  const std::string both = concat(one.way, " gives\n", portrait(one.world, type), "\nbut ", other.way, " gives\n",
                                  portrait(other.world, type));
  // Among many numbers that differ only by rounding, the eye would not find the one that matters.
  return type.state.is_always_byte || first.empty() ? both : concat(first, ". In all,\n", both);
}

testing::verdict for_all_trials(const any_space& where, const testing::trial_options& options,
                                const std::function<std::string(const trial&)>& problem_with) {
  const tested_type& type = options.values ? options.values.type() : tested_type_of<any_state>();
  if (options.same.type != nullptr && *options.same.type != type.state)
    fail(".same must compare states of the type that the .values have");
  if (const double tolerance = options.tolerance.value_or(0); tolerance < 0 || std::isnan(tolerance))
    fail("a tolerance is zero or more, not ", tolerance);
  const auto worlds =
      with_portraits(options.values ? worlds_of_values(where, options) : worlds_of_bytes(where, options), type)
          .as("world");
  const bool is_life_like = options.states <= 2 && !options.with_chance;
  const auto rules = (is_life_like ? rc::gen::cast<any_rule>(arbitrary_rules(where))
                                   : arbitrary_transitions(where, std::max(options.states, 2), options.with_chance))
                         .as("rule");
  const auto steps = rc::gen::resize(rc::kNominalSize, rc::gen::inRange(1, options.most_steps + 1)).as("steps");
  return testing::for_all(
      [&] {
        const std::string problem =
            problem_with({options, type, (*worlds).value, options.rule ? *options.rule : *rules, *steps});
        // RC_FAIL would put the name of this file in the report.
        if (!problem.empty()) throw rc::detail::CaseResult(rc::detail::CaseResult::Type::Failure, problem);
      },
      options);
}

any_value draw_state(const trial& t) {
  if (!t.options.values) return any_value::of<any_state>(1);
  return (*with_portraits(t.options.values.states(), t.type).as("its new state")).value;
}

}  // namespace topolife::detail
