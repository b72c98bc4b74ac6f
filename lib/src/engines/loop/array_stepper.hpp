#pragma once

#include "engines/runner.hpp"
#include "stores/state_array.hpp"

namespace topolife::detail {

/// Takes a finite world one generation on, from one array into another. It leaves the margins alone.
class array_stepper {
 public:
  virtual ~array_stepper() = default;
  virtual void step(const state_array& now, state_array& next, std::int64_t generation) = 0;
};

/// For any rule. Only one of values is given more than one thread.
std::unique_ptr<array_stepper> stepper_by_links(const bound_rule& rule, unsigned threads);

/// For a rule that takes a sum of real states over a wide stencil. Null for any other.
std::unique_ptr<array_stepper> stepper_by_sums(const bound_rule& rule, unsigned threads);

}  // namespace topolife::detail
