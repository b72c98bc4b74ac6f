#pragma once

#include <topolife/engine.hpp>

#include "engines/runner.hpp"

namespace topolife::detail {

struct choice {
  engine best;
  /// An engine that might prove faster, and is worth a race; `automatic` if there is none.
  engine challenger = engine::automatic;
};

/// The engine that is `wanted`, or else the one that is estimated to cost least. Throws if `wanted` cannot do the job.
/// Unless it `may_learn`, an engine that needs a table is not chosen for a rule that would have to be learnt.
choice choose(const store& cells, const bound_rule& rule, interval run, engine wanted, bool may_learn = true);

std::string reason_for(engine chosen, const store& cells, const bound_rule& rule, interval run);

const engine_interface& interface_of(engine which);

}  // namespace topolife::detail
