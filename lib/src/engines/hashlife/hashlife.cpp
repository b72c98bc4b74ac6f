// Runs a forest. Worlds never point into one: a run copies its world in, and copies the result out. So worlds stay
// immutable, a forest can be lent to the next run, and collecting garbage is just copying out and starting a new
// forest.

#include "base/text/message.hpp"
#include "base/threads/interruption.hpp"
#include "engines/hashlife/forest.hpp"
#include "engines/tiles/block_phases.hpp"
#include "engines/tiles/tiles.hpp"
#include "stores/tree_store.hpp"
#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

#include <bit>

namespace topolife::detail {

namespace {

/// A forest, and the last world in it. A run that starts from the copy which was made of that need not copy it back in.
struct loan {
  std::unique_ptr<forest> trees;
  std::weak_ptr<const store> copy;
  std::optional<forest::rooted> world;
};

/// Keeps a forest between runs. A run that finds it lent out grows its own.
class hashlife_memory {
 public:
  loan borrow() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(kept_, {});
  }

  void give_back(loan used) {
    constexpr std::size_t share_of_budget = 8;
    const std::scoped_lock lock(mutex_);
    if (used.trees && used.trees->bytes() <= memory_budget() / share_of_budget) kept_ = std::move(used);
  }

 private:
  std::mutex mutex_;
  loan kept_;
};

class hashlife_runner final : public runner {
 public:
  explicit hashlife_runner(const job& task)
      : task_(task),
        graph_(task.rule->graph()),
        memory_(task.start->topology()->cache->get<hashlife_memory>(
            graph_, [] { return std::make_shared<hashlife_memory>(); })),
        safe_(task.start) {
    loan borrowed = memory_->borrow();
    forest_ = std::move(borrowed.trees);
    if (borrowed.world && borrowed.copy.lock() == safe_ && borrowed.world->generation == task.run.first)
      world_ = borrowed.world;
  }

  std::int64_t advance(std::int64_t generation, std::int64_t at_most) override {
    // A few leaps rather than one cost little more, and leave something to show if the run is stopped.
    constexpr int leaps_power = 3;
    const auto steps = static_cast<std::uint64_t>(at_most);
    constexpr int always_whole = 10;
    const int highest = 63 - std::countl_zero(steps);
    if (longest_ < 0) longest_ = std::max(highest - leaps_power, std::min(highest, always_whole));
    const int power = std::min(longest_, std::countr_zero(steps));
    const bool is_fresh = !forest_;
    try {
      leap(generation, power);
      return std::int64_t{1} << power;
    } catch (const limit_error&) {
      if (is_fresh && power == 0) throw;
      if (is_fresh) longest_ = power - 1;
      if (!collect()) throw;
      return 0;
    }
  }

  store_ptr finish() override {
    try {
      if (ahead_ > 0 && forest_) safe_ = stored(*world_);
      if (forest_) ahead_ = 0;
      memory_->give_back({std::move(forest_), safe_, world_});
    } catch (const limit_error&) {
      collect();
    }
    return safe_;
  }

  std::int64_t generations_lost() const override { return ahead_; }

 private:
  void leap(std::int64_t generation, int power) {
    if (!forest_) forest_ = forest::make(task_.start->topology()->require_lattice("HashLife"), *graph_);
    if (!world_) world_ = forest_->copy_in(as_tree(safe_)->tree(), safe_->background(), generation);
    const any_state background = task_.rule->uniform_after(world_->background, {generation, std::int64_t{1} << power});
    const forest::rooted next = forest_->advance(*world_, power, background);

    if (next.level > tree_shape::highest_level)
      fail<limit_error>("the pattern passes the limit of 2^62 on coordinates");
    if (const auto box = next.level == tree_shape::highest_level ? stored(next)->bounds() : std::nullopt) {
      require_in_range(box->min);
      require_in_range(box->max);
    }
    world_ = next;
    ahead_ += std::int64_t{1} << power;
  }

  store_ptr stored(const forest::rooted& world) const {
    return std::make_shared<const tree_store>(task_.start->topology(), forest_->copy_out(world), world.background,
                                              task_.rule->states());
  }

  /// False if there is no room even to copy the world out.
  bool collect() {
    const interruptible shield(nullptr);  // Once its index is shed, the forest is of no use until the copy is whole.
    try {
      if (ahead_ > 0) {
        forest_->shed();
        safe_ = stored(*world_);
      }
      ahead_ = 0;
    } catch (const limit_error&) {
      forest_.reset();
      return false;
    }
    world_.reset();
    forest_.reset();
    return true;
  }

  job task_;
  graph_ptr graph_;
  std::shared_ptr<hashlife_memory> memory_;
  std::unique_ptr<forest> forest_;
  store_ptr safe_;                       // The last world outside the forest.
  std::optional<forest::rooted> world_;  // The world now, once it is in the forest.
  std::int64_t ahead_ = 0;               // Generations since `safe_`.
  int longest_ = -1;                     // The power of two of the longest leap.
};

bool has_phases_enough(const topology_data& topology, const decision_graph& graph) {
  return topology.lattice && block_phases::under(*topology.lattice, graph);
}

obstacle hashlife_obstacle(const store& cells, const bound_rule& rule, interval run) {
  const std::optional<lattice>& grid = cells.topology()->lattice;
  if (!grid || !is_all_unbounded(*grid)) return "it needs a lattice whose axes are all unbounded";
  if (grid->dimensions() > most_tree_dimensions) return "the lattice has more than three dimensions";
  for (std::size_t axis = 0; axis < grid->dimensions(); ++axis) {
    if (grid->stencil().reach(axis) > forest::widest_reach(grid->dimensions())) return "the stencil reaches too far";
  }
  if (obstacle problem = tiles_engine.find_obstacle(cells, rule, run); !problem.empty()) return problem;
  const bool repeats = rule.is_learnt_by_running() || has_phases_enough(*cells.topology(), *rule.graph());
  return repeats ? "" : "the rule draws at random, or differs from place to place";
}

/// This is the cost if nothing in the pattern ever repeats.
estimate hashlife_cost(const world_size& size, const bound_rule& /*rule*/) {
  constexpr double slowness = 8;
  const estimate tiles = tiles_cost(size);
  // Under a wide ball, patterns are too seldom regular to be worth the trial.
  const topology_data& topology = *size.cells.topology();
  const bool is_promising = topology.lattice && !topology.numbering &&
                            (!topology.lattice->stencil().measure() || topology.lattice->stencil().reach(0) <= 2);
  return {.a_generation = slowness * tiles.a_generation,
          .bytes = slowness * tiles.bytes,
          .start_up = slowness * tiles.start_up,
          .is_gamble = is_promising};
}

}  // namespace

const engine_interface hashlife_engine{
    .suits = "a regular pattern, far ahead",
    .find_obstacle = hashlife_obstacle,
    .estimate_cost = hashlife_cost,
    .start = [](const job& task) -> runner_ptr { return std::make_unique<hashlife_runner>(task); },
    .can_answer = has_phases_enough};

}  // namespace topolife::detail
