#pragma once

#include "engines/runner.hpp"
#include "engines/side_planes.hpp"
#include "layouts/layout.hpp"

#include <memory>

namespace topolife::detail {

/// Generations after `from` go to `odd` and `even` by turns. `even` may be `from` itself.
struct leap {
  const planes& from;
  planes& odd;
  planes& even;
  step_time when;  // That of the step from `from`.
  std::int64_t at_most;
  unsigned threads;
};

/// One rule's table, made ready for one layout, which it holds.
class stepper {
 public:
  explicit stepper(std::shared_ptr<const layout> places) : places_(std::move(places)) {}
  virtual ~stepper() = default;

  /// Writes the generation after `from`, which is sealed, to `to`, which need not end up so.
  virtual void step(const planes& from, planes& to, step_time when, unsigned threads) const = 0;

  /// Takes as many generations as suit it, seals the last, and says how many. If it throws, `from` is whole.
  virtual std::int64_t advance(const leap& task) const;

  /// Comparing two worlds costs nothing beside a step, so one that has come to rest can be noticed at once.
  virtual bool is_costly() const { return false; }

 private:
  std::shared_ptr<const layout> places_;
};

/// Runs a finite world between two sets of planes.
runner_ptr start_packed(const job& task, std::shared_ptr<const stepper> kernel);

using stepper_factory = std::shared_ptr<const stepper> (*)(const topology_ptr&, const graph_ptr&);

/// The same for a rule that has a table, whose stepper is kept with the topology.
runner_ptr start_packed(const job& task, stepper_factory make);

}  // namespace topolife::detail
