#pragma once

#include <topolife/evolve.hpp>

#include <memory>

namespace topolife::detail {

class runner;

/// The tiles engine, kept running between looks at the population. Starting it costs as much as some dozens of steps.
class kept_run {
 public:
  /// Null unless that engine took the world's last step, and can go on without `evolve` to tabulate the rule for it.
  static std::unique_ptr<kept_run> resume(const any_world& w, const any_rule& rule);

  kept_run(world_data start, std::unique_ptr<runner> engine_state);
  ~kept_run();

  /// Gives the population.
  std::int64_t advance(std::int64_t steps);

  any_world finish() &&;

 private:
  world_data now_;
  std::unique_ptr<runner> runner_;
};

}  // namespace topolife::detail
