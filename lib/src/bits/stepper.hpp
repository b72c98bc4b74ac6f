#pragma once

#include "bits/plane.hpp"
#include "rule/bound_rule.hpp"
#include "stores/store.hpp"

#include <memory>

namespace topolife::detail {

/// One rule's table, made ready for one layout.
class stepper {
 public:
  virtual ~stepper() = default;

  /// Writes the generation after `from`, which is sealed, to `to`, which need not end up so.
  virtual void step(const planes& from, planes& to) const = 0;
};

using stepper_factory = std::shared_ptr<const stepper> (*)(const topology_data&,
                                                           const std::shared_ptr<const rule_table>&);

/// Runs a rule that has a table on a finite world, between two sets of planes.
store_ptr advance_packed(const store_ptr& start, const bound_rule& rule, std::int64_t steps, stepper_factory make);

}  // namespace topolife::detail
