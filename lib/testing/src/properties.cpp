#include <topolife/cycle.hpp>
#include <topolife/evolve.hpp>
#include <topolife/look_around.hpp>
#include <topolife/moves.hpp>
#include <topolife/testing/generators.hpp>
#include <topolife/testing/properties.hpp>

#include "base/text/message.hpp"
#include "sample.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace topolife::detail {
namespace {

using testing::trial_options;
using testing::verdict;

constexpr std::size_t cells_compared = 200;

struct trial {
  any_world start;
  any_rule rule;
  int steps;

  any_world evolved(const any_world& w, engine which = engine::automatic) const {
    return w | evolve(rule, steps, {.engine = which});
  }
};

/// Checks random worlds and rules. `problem_with` gives an empty string where the property holds.
verdict for_all_trials(const any_space& where, const trial_options& options,
                       const std::function<std::string(const trial&)>& problem_with) {
  const int declared = options.rule ? options.rule->on(where).states() : 2;
  if (options.rule && !data_of(options.rule->on(where)).traits && options.states == 0) {
    fail("the rule does not declare how many states it has; give .states to say how many the worlds should use");
  }
  const auto worlds = arbitrary_worlds(where, options.states != 0 ? options.states : declared).as("world");
  const bool is_life_like = options.states <= 2 && !options.with_chance;
  const auto rules = (is_life_like ? rc::gen::cast<any_rule>(arbitrary_rules(where))
                                   : arbitrary_transitions(where, std::max(options.states, 2), options.with_chance))
                         .as("rule");
  const auto steps = rc::gen::resize(rc::kNominalSize, rc::gen::inRange(1, options.most_steps + 1)).as("steps");
  return testing::for_all(
      [&] {
        const std::string problem = problem_with({*worlds, options.rule ? *options.rule : *rules, *steps});
        // RC_FAIL would put the name of this file in the report.
        if (!problem.empty()) throw rc::detail::CaseResult(rc::detail::CaseResult::Type::Failure, problem);
      },
      options);
}

/// One of two ways to reach a world.
struct outcome_of {
  std::string way;
  any_world world;
};

/// Worlds that have no end are compared near the origin.
std::string difference(const outcome_of& one, const outcome_of& other) {
  if (is_listable(access::data(one.world)) && is_listable(access::data(other.world))) {
    if (one.world == other.world) return {};
    return concat(one.way, " gives\n", portrait(one.world), "\nbut ", other.way, " gives\n", portrait(other.world));
  }
  const std::vector<any_cell> cells = sample_cells(*access::data(one.world.topology()), cells_compared);
  const auto mine = states_of(one.world, cells);
  const auto theirs = states_of(other.world, cells);
  const auto place = static_cast<std::size_t>(std::ranges::mismatch(mine, theirs).in1 - mine.begin());
  if (place == cells.size()) return {};
  return concat(one.way, " gives ", mine[place], " at ", cells[place], ", but ", other.way, " gives ", theirs[place],
                " (the ", cells.size(), " cells nearest the origin were compared)");
}

struct observation {
  std::vector<any_state> around;
  any_state answer;
};

/// Every engine takes a rule's traits on trust, so agreement among them says nothing about those. This calls the
/// function itself on what `cells` see in `w`, and says how a trait is false; nothing if none is seen to be.
std::string false_trait(const any_rule& rule, const any_world& w, std::span<const any_cell> cells) {
  const any_rule definite = rule.on(w.topology());
  const rule_data& data = data_of(definite);
  // For a rule that is given a count, `seen_as` defines it. A combinator works its traits out.
  if (!data.traits || data.takes_count || data.reseed) return {};
  const std::vector<any_state>& seen_as = data.traits->seen_as;

  // What each state and set of counts first gave.
  std::map<std::pair<any_state, std::vector<any_state>>, observation> by_counts;
  for (const any_cell& cell : cells) {
    const any_state self = w(cell);
    const auto ask = [&](const std::vector<any_state>& around) {
      return observation{around, data.by_neighbourhood(self, {access::data(w).topology.get(), &cell, around})};
    };
    const auto contradiction = [&](std::string_view trait, const observation& one, const observation& other) {
      return concat("the rule's ", trait, " is false: a cell in state ", self, " becomes ", one.answer, " among ",
                    list_of(one.around), ", but ", other.answer, " among ", list_of(other.around));
    };

    std::vector<any_state> around = states_of(w, neighbours(w, cell));
    const observation as_they_are = ask(around);
    if (!seen_as.empty()) {
      for (any_state& state : around) state = state < seen_as.size() ? seen_as[state] : any_state{0};
      const observation as_they_look = ask(around);
      if (as_they_look.answer != as_they_are.answer) return contradiction("seen_as", as_they_are, as_they_look);
    }
    if (!data.traits->counts_only) continue;
    std::ranges::sort(around);
    const observation in_order = ask(around);
    if (in_order.answer != as_they_are.answer) return contradiction("counts_only", as_they_are, in_order);
    std::erase(around, 0);
    const observation& first = by_counts.try_emplace({self, around}, in_order).first->second;
    if (!data.is_positional && !data.is_timed && first.answer != in_order.answer)
      return contradiction("counts_only", first, in_order);
  }
  return {};
}

bool can_run(engine which, const trial& t) {
  try {
    choose_engine(t.start, t.rule, {.engine = which});
    return true;
  } catch (const error&) {
    return false;
  }
}

any_world carried_by(const any_world& w, const cell_function& map) { return w | carried(map); }

/// For the properties that compare one cell with another.
std::string minding_chance(const trial& t, const std::string& problem) {
  if (problem.empty() || detail::period_of(t.rule, t.start.topology()) != 0) return problem;
  return problem + "\nIf the rule draws at random, that is to be expected: each cell has draws of its own.";
}

}  // namespace

verdict same_topology(const any_space& from, const any_space& to, const cell_function& map) {
  constexpr std::size_t most_cells = 2000;
  if (from.is_finite() != to.is_finite()) return {false, "one topology is finite, and the other is not"};
  if (from.is_finite() && from.cells().size() != to.cells().size()) {
    return {false, concat("one topology has ", from.cells().size(), " cells, and the other ", to.cells().size())};
  }
  std::unordered_map<any_cell, any_cell> sources;
  for (const any_cell& cell : sample_cells(*access::data(from), from.is_finite() ? from.cells().size() : most_cells)) {
    const any_cell image = map(cell);
    if (!to.contains(image)) return {false, concat(cell, " maps to ", image, ", which is not a cell")};
    if (const auto [source, is_new] = sources.emplace(image, cell); !is_new) {
      return {false, concat(source->second, " and ", cell, " both map to ", image)};
    }
    std::vector<any_cell> images;
    std::vector<double> weights;
    access::data(from)->links_of(cell, images, weights);
    std::ranges::transform(images, images.begin(), map);
    const link_totals got(images, weights);
    const link_totals wanted = link_totals::around(*access::data(to), image);
    if (!got.is_like(wanted))
      return {false, concat("the neighbours of ", cell, " map to ", got, ", but ", image, " has ", wanted)};
  }
  return {};
}

verdict engines_agree(const any_space& where, const trial_options& options) {
  const std::vector<any_cell> watched = sample_cells(*access::data(where), cells_compared);
  return for_all_trials(where, options, [&watched](const trial& t) -> std::string {
    if (std::string problem = false_trait(t.rule, t.start, watched); !problem.empty()) return problem;
    const auto run_on = [&t](engine which) {
      return outcome_of{concat("the ", to_string(which), " engine"), t.evolved(t.start, which)};
    };
    const outcome_of wanted = run_on(can_run(engine::reference, t) ? engine::reference : engine::light_cone);
    for (const engine which : every_engine()) {
      if (which == engine::reference || !can_run(which, t)) continue;
      if (std::string problem = difference(run_on(which), wanted); !problem.empty()) return problem;
    }
    return {};
  });
}

verdict steps_compose(const any_space& where, const trial_options& options) {
  return for_all_trials(where, options, [](const trial& t) {
    const int first = *rc::gen::inRange(0, t.steps + 1).as("steps in the first call");
    return difference({"evolving in two calls", t.start | evolve(t.rule, first) | evolve(t.rule, t.steps - first)},
                      {"evolving in one", t.evolved(t.start)});
  });
}

verdict influence_is_local(const any_space& where, const trial_options& options) {
  const topology_data& topology = *access::data(where);
  const std::vector<any_cell> watched = sample_cells(topology, cells_compared);
  const auto cells = arbitrary_cells(where).as("changed cell");
  return for_all_trials(where, options, [&](const trial& t) -> std::string {
    const any_cell changed = *cells;
    any_world one = t.start;
    any_world other = one.with(changed, one(changed) == 0 ? 1 : 0);
    for (int step = 1; step <= t.steps; ++step) {
      const any_world one_before = std::exchange(one, one | evolve(t.rule));
      const any_world other_before = std::exchange(other, other | evolve(t.rule));
      const auto mine = states_of(one, watched);
      const auto theirs = states_of(other, watched);
      for (std::size_t index = 0; index < watched.size(); ++index) {
        if (mine[index] == theirs[index]) continue;
        std::vector<any_cell> causes = sorted(topology.neighbours_as_written(), watched[index]);
        causes.push_back(watched[index]);
        if (states_of(one_before, causes) != states_of(other_before, causes)) continue;
        return concat("the change reached ", watched[index], " at step ", step, ", before any of its neighbours");
      }
    }
    return {};
  });
}

verdict commutes_with(const any_space& where, const cell_function& map, const trial_options& options) {
  return for_all_trials(where, options, [&](const trial& t) {
    return minding_chance(t, difference({"moving and then evolving", t.evolved(carried_by(t.start, map))},
                                        {"evolving and then moving", carried_by(t.evolved(t.start), map)}));
  });
}

verdict covers(const any_space& cover, const any_space& base, const cell_function& map, const trial_options& options) {
  const auto lifted = [&](const any_world& w) {
    return any_world(cover, [w, &map](const any_cell& cell) { return w(map(cell)); });
  };
  return for_all_trials(base, options, [&](const trial& t) {
    return minding_chance(t, difference({"evolving on the cover", t.evolved(lifted(t.start))},
                                        {"evolving on the base", lifted(t.evolved(t.start))}));
  });
}

}  // namespace topolife::detail
