#pragma once

#include <topolife/engine.hpp>

#include "rule/bound_rule.hpp"
#include "stores/store.hpp"

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

// An engine is two functions: one that says what stops it running a rule on a world, and one that starts it.
namespace topolife::detail {

/// Empty if nothing does.
using obstacle = std::string;

struct job {
  store_ptr start;
  rule_ptr rule;
  unsigned threads;
};

/// A world on its way through an engine.
class runner {
 public:
  virtual ~runner() = default;

  /// Takes one leap of whatever length suits it, and says how many generations that was. If it throws, as it does
  /// when it is interrupted, the world is as it was before the leap.
  virtual std::int64_t advance(std::int64_t at_most) = 0;

  /// The world as it now is. The runner is of no further use.
  virtual store_ptr finish() = 0;

  /// How many generations `finish` had to go back, for want of memory to hand over a later world.
  virtual std::int64_t generations_lost() const { return 0; }
};

using runner_ptr = std::unique_ptr<runner>;

obstacle reference_obstacle(const store& cells, const bound_rule& rule);
runner_ptr start_reference(const job& task);

obstacle sparse_obstacle(const store& cells, const bound_rule& rule);
runner_ptr start_sparse(const job& task);

runner_ptr start_light_cone(const job& task);

obstacle dense_obstacle(const store& cells, const bound_rule& rule);
runner_ptr start_dense(const job& task);

obstacle graph_obstacle(const store& cells, const bound_rule& rule);
runner_ptr start_graph(const job& task);

obstacle tiles_obstacle(const store& cells, const bound_rule& rule);
runner_ptr start_tiles(const job& task);

obstacle hashlife_obstacle(const store& cells, const bound_rule& rule);
runner_ptr start_hashlife(const job& task);

/// The engine to start with. Throws if `wanted` is not `automatic` and cannot do the job.
engine choose(const store& cells, const bound_rule& rule, engine wanted);
std::string reason_for(engine chosen, const store& cells, const bound_rule& rule);

runner_ptr start(engine chosen, const job& task);

}  // namespace topolife::detail
