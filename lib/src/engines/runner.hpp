#pragma once

#include "rule/bound_rule.hpp"
#include "stores/store.hpp"

#include <string_view>

// What an engine must offer. Each has a folder of its own below this one, and a row in the table in
// world/running/choice.cpp.
namespace topolife::detail {

/// Roughly how much of a world is changing.
struct activity {
  /// The cells that change in a generation.
  double cells = 0;
  /// All those in the tiles around them.
  double area = 0;
  /// What a step costs, as a share of what it would if all that is held were changing.
  double share = 1;
};

/// A world on its way through an engine.
class runner {
 public:
  virtual ~runner() = default;

  /// Takes one *leap*, of as many generations from `generation` as suit it, and says how many that was. If it throws,
  /// as it does when it is interrupted, the world is as it was before the leap.
  virtual std::int64_t advance(std::int64_t generation, std::int64_t at_most) = 0;

  /// The world as it now is. The runner is of no further use.
  virtual store_ptr finish() = 0;

  /// A hash of the world as it now is, if the engine can make one for less than a step costs.
  virtual std::optional<std::uint64_t> fingerprint() { return std::nullopt; }

  /// Nothing if the engine cannot tell, or has been asked too lately for a fresh answer to be worth its cost.
  virtual std::optional<activity> measure_activity() { return std::nullopt; }

  /// An engine that is asked for by name hands the loop what it has no circuit for.
  virtual bool is_loop() const { return false; }

  /// How many generations `finish` had to go back, for want of memory to hand over a later world.
  virtual std::int64_t generations_lost() const { return 0; }
};

using runner_ptr = std::unique_ptr<runner>;

struct job {
  store_ptr start;
  rule_ptr rule;
  unsigned threads;
  interval run;
};

/// What stops an engine from running a rule on a world. Empty if nothing does.
using obstacle = std::string_view;

/// What estimates are made from.
struct world_size {
  const store& cells;
  /// How many cells the store has room for.
  double held;
  /// All the cells of a finite topology, and otherwise those that are held.
  double in_play;
  /// Until a runner has measured it, all that is held is taken to be changing.
  activity busy;
  /// On a lattice, how many neighbours a cell has, and how many cells are in the box around them.
  double degree = 8;
  double reached = 9;
};

world_size size_of(const store& cells);

/// The activity of so many changing cells that are scattered at random.
activity scattered(double cells, const topology_data& topology);

/// What an engine would take for a world, to within a factor of ten or so. Times are in seconds.
struct estimate {
  double a_generation = 0;
  double bytes = 0;
  /// Paid at each call of `evolve`.
  double start_up = 0;
  /// To put the world into the form that the engine works on. Zero if it is in that form.
  double conversion = 0;
  /// It may prove far faster than this, and only trying will tell.
  bool is_gamble = false;
};

struct engine_interface {
  /// The worlds that it is for, as `choose_engine` says it.
  std::string_view suits;
  obstacle (*find_obstacle)(const store& cells, const bound_rule& rule, interval run);
  /// Quick, and safe even where there is an obstacle.
  estimate (*estimate_cost)(const world_size& size, const bound_rule& rule);
  runner_ptr (*start)(const job& task);
  /// Whether it can answer all that this graph asks, on this topology. Null for an engine that only ever calls the
  /// rule.
  bool (*can_answer)(const topology_data& topology, const decision_graph& graph) = nullptr;
  /// Why it would only hand the run to the loop, where it has no obstacle.
  obstacle (*find_drawback)(const bound_rule& rule, interval run) = nullptr;

  /// Its cost follows the live cells. Such an engine finds no laps of its own; `world/running/lap_watch.cpp` finds them
  /// for it.
  bool skips_empty_space = false;
};

// Each is defined in its engine's folder.
extern const engine_interface dense_engine, graph_engine, tiles_engine, loop_engine, sparse_engine, light_cone_engine,
    hashlife_engine, reference_engine;

/// For an engine that makes a circuit of the rule, given what it would take for Life's on so many cells.
estimate allowing_for_circuit(estimate for_life, double cells, const bound_rule& rule);

/// What the draws that a graph asks for add to a circuit's time for each cell.
double seconds_for_draws(const topology_data& topology, const decision_graph& graph);

/// Why the rule can be no circuit, even by being learnt as it runs.
inline obstacle obstacle_to_circuit(const bound_rule& rule) {
  return rule.is_learnt_by_running() ? "" : rule.tabulated().obstacle;
}

/// Why no finite list of cells describes the generations to come.
inline obstacle obstacle_to_listing(const store& cells, const bound_rule& rule, interval run) {
  if (!cells.is_listable()) return "the world may have infinitely many live cells";
  return rule.keeps_uniform(cells.background(), run) ? "" : "the rule may bring empty space to life";
}

/// The same, for an engine that can also go through every cell of a finite topology.
inline obstacle obstacle_to_enumerating(const store& cells, const bound_rule& rule, interval run) {
  return cells.topology()->numbering ? "" : obstacle_to_listing(cells, rule, run);
}

/// For an engine that keeps so many cells in a hash table, and is `slowness` times as slow as the best of those.
inline estimate cost_of_listing(double cells, double degree, double slowness) {
  constexpr double fewest_cells = 256;
  return {.a_generation = std::max(cells, fewest_cells) * std::max(degree, 8.0) * 2e-8 * slowness,
          .bytes = cells * 100 * slowness};
}

}  // namespace topolife::detail
