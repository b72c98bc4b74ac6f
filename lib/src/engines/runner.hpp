#pragma once

#include "rule/bound_rule.hpp"
#include "stores/store.hpp"

#include <string_view>

// What an engine must offer. Each has a folder of its own below this one, and a row in the table in world/choice.cpp.
namespace topolife::detail {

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
};

inline world_size size_of(const store& cells) {
  const double held = cells.cells_held();
  const auto& numbers = cells.topology()->numbering;
  return {cells, held, numbers ? static_cast<double>(numbers->slots()) : held};
}

/// What an engine would take for a world, to within a factor of ten or so. Times are in seconds.
struct estimate {
  double a_generation = 0;
  double bytes = 0;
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
  estimate (*estimate_cost)(const world_size& size);
  runner_ptr (*start)(const job& task);
  /// Whether it would run this tree as a circuit. Null for an engine that only ever calls the rule.
  bool (*runs_tree)(const topology_data& topology, const rule_tree& tree) = nullptr;
  /// It cannot call the rule, so it must have a table or a tree.
  bool needs_table = false;
};

inline bool runs_every_tree(const topology_data& /*topology*/, const rule_tree& /*tree*/) { return true; }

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

/// For an engine that keeps cells in a hash table, and is `slowness` times as slow as the best of those. A run does not
/// change engine, so this allows for a small world to grow.
inline estimate cost_of_listing(double cells, double slowness) {
  constexpr double room_to_grow = 2700;
  return {.a_generation = std::max(cells, room_to_grow) * 1e-6 * slowness, .bytes = cells * 100 * slowness};
}

}  // namespace topolife::detail
