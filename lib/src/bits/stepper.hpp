#pragma once

#include "bits/plane.hpp"
#include "engines/engines.hpp"

#include <memory>

namespace topolife::detail {

/// One rule's table, made ready for one layout.
class stepper {
 public:
  virtual ~stepper() = default;

  /// Writes the generation after `from`, which is sealed, to `to`, which need not end up so.
  virtual void step(const planes& from, planes& to, unsigned threads) const = 0;
};

using stepper_factory = std::shared_ptr<const stepper> (*)(const topology_data&, const table_ptr&);

/// Runs a rule that has a table on a finite world, between two sets of planes.
runner_ptr start_packed(const job& task, stepper_factory make);

}  // namespace topolife::detail
