#pragma once

#include <topolife/engine.hpp>

#include "engines/runner.hpp"

namespace topolife::detail {

struct choice {
  engine best;
  /// An engine that might prove faster, and is worth a race; `automatic` if there is none.
  engine challenger = engine::automatic;
  /// What `best` is estimated to take, in seconds. Zero if it was asked for.
  double a_generation = 0;
};

/// Which engines are not to be chosen, though they might run the world.
struct exclusions {
  /// For a rule that has to be learnt: those that cannot answer this graph; and with none, all that need one.
  graph_ptr learnt{};
  std::vector<engine> outgrown{};
};

/// The engine that is `wanted`, or else the one that is estimated to cost least. Throws if `wanted` cannot do the job.
choice choose(const world_size& size, const bound_rule& rule, interval run, engine wanted,
              const exclusions& barred = {});

std::string reason_for(engine chosen, const store& cells, const bound_rule& rule, interval run,
                       const exclusions& barred);

const engine_interface& interface_of(engine which);

}  // namespace topolife::detail
