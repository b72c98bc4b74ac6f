#include <topolife/cycle.hpp>
#include <topolife/evolve.hpp>
#include <topolife/look_around.hpp>
#include <topolife/moves.hpp>
#include <topolife/testing/generators.hpp>
#include <topolife/testing/properties.hpp>

#include "base/text/message.hpp"
#include "sample.hpp"
#include "trial.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace topolife::detail {
namespace {

using testing::trial_options;
using testing::verdict;

struct observation {
  std::vector<any_state> around;
  any_state answer;
};

/// Every engine takes a rule's traits on trust, so agreement among them says nothing about those. This calls the
/// function itself on what `cells` see in `w`, and says how a trait is false; nothing if none is seen to be.
std::string false_trait(const any_rule& rule, const world_data& start, std::span<const any_cell> cells) {
  const any_rule definite = rule.on(access::face<any_space>(start.topology));
  const rule_data& data = data_of(definite);
  // For a rule that is given a count, `seen_as` defines it. A combinator works its traits out.
  if (!data.traits || data.takes_count || data.reseed || data.values != nullptr) return {};
  const auto w = access::face<any_world>(as_bytes(start));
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
    constexpr std::int64_t long_run = 1024;
    evolution{t.rule, long_run, {.engine = which}}.choose(t.start, t.type.state);
    return true;
  } catch (const error&) {
    return false;
  }
}

/// Whether integers cease to fit their bytes on the way, so that an engine which started the run cannot finish it.
bool outgrows_bytes(const trial& t) {
  if (t.type.state.is_always_byte || !t.type.state.is_whole()) return false;
  try {
    world_data w = t.start;
    for (int step = 0; step < t.steps && is_listable(w); ++step) w = as_bytes(t.evolved(w, 1));
    return !is_listable(w);
  } catch (const beyond_bytes&) {
    return true;
  }
}

bool takes_values(engine which) {
  return which == engine::loop || which == engine::sparse || which == engine::light_cone;
}

/// The world on `cover` in which each cell is as its image is in `w`.
world_data lifted_to(const any_space& cover, const cell_function& map, const world_data& w, const state_type& type) {
  if (type.is_always_byte)
    return world_from(access::data(cover),
                      predicate{[w, &map](const any_cell& cell) { return state_at(w, map(cell)); }});
  const auto read = [w, &map, &type](std::span<const any_cell> cells, void* states) {
    std::vector<any_cell> images(cells.size());
    std::ranges::transform(cells, images.begin(), map);
    read_states(w, type, images, states);
  };
  return world_from(access::data(cover), value_function{&type, read});
}

/// For the properties that compare one cell with another.
std::string minding_chance(const trial& t, const std::string& problem) {
  if (problem.empty() || period_of(t.rule, access::face<any_space>(t.start.topology)) != 0) return problem;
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
      return outcome_of{concat("the ", to_string(which), " engine"), t.evolved(t.start, t.steps, which)};
    };
    const outcome_of wanted = run_on(can_run(engine::reference, t) ? engine::reference : engine::light_cone);
    const bool needs_values = outgrows_bytes(t);
    for (const engine which : every_engine()) {
      if (which == engine::reference || (needs_values && !takes_values(which)) || !can_run(which, t)) continue;
      if (std::string problem = t.difference(run_on(which), wanted); !problem.empty()) return problem;
    }
    return {};
  });
}

verdict steps_compose(const any_space& where, const trial_options& options) {
  return for_all_trials(where, options, [](const trial& t) {
    const int first = *rc::gen::inRange(0, t.steps + 1).as("steps in the first call");
    return t.difference({"evolving in two calls", t.evolved(t.evolved(t.start, first), t.steps - first)},
                        {"evolving in one", t.evolved(t.start, t.steps)});
  });
}

verdict influence_is_local(const any_space& where, const trial_options& options) {
  const topology_data& topology = *access::data(where);
  const std::vector<any_cell> watched = sample_cells(topology, cells_compared);
  const auto cells = arbitrary_cells(where).as("changed cell");
  return for_all_trials(where, options, [&](const trial& t) -> std::string {
    const any_cell changed = *cells;
    const bool is_empty = t.states_of(t.start, {&changed, 1}).front().is_empty();
    const placed_value change{changed, is_empty ? draw_state(t) : any_value(t.type.state)};
    world_data one = t.start;
    world_data other = with_cells(one, t.type.state, {&change, 1});
    for (int step = 1; step <= t.steps; ++step) {
      const world_data one_before = std::exchange(one, t.evolved(one, 1));
      const world_data other_before = std::exchange(other, t.evolved(other, 1));
      const auto mine = t.states_of(one, watched);
      const auto theirs = t.states_of(other, watched);
      for (std::size_t index = 0; index < watched.size(); ++index) {
        if (t.are_same(mine[index], theirs[index])) continue;
        std::vector<any_cell> causes = sorted(topology.neighbours_as_written(), watched[index]);
        causes.push_back(watched[index]);
        if (t.states_of(one_before, causes) != t.states_of(other_before, causes)) continue;
        return concat("the change reached ", watched[index], " at step ", step, ", before any of its neighbours");
      }
    }
    return {};
  });
}

verdict commutes_with(const any_space& where, const cell_function& map, const trial_options& options) {
  return for_all_trials(where, options, [&](const trial& t) {
    return minding_chance(t, t.difference({"moving and then evolving", t.evolved(carry_world(t.start, map), t.steps)},
                                          {"evolving and then moving", carry_world(t.evolved(t.start, t.steps), map)}));
  });
}

verdict covers(const any_space& cover, const any_space& base, const cell_function& map, const trial_options& options) {
  return for_all_trials(base, options, [&](const trial& t) {
    const auto lifted = [&](const world_data& w) { return lifted_to(cover, map, w, t.type.state); };
    return minding_chance(t, t.difference({"evolving on the cover", t.evolved(lifted(t.start), t.steps)},
                                          {"evolving on the base", lifted(t.evolved(t.start, t.steps))}));
  });
}

}  // namespace topolife::detail
