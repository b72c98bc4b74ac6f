// A bounded lattice as bit planes. The layout makes a neighbour cheap to reach, the stencil and the rule's table become
// one circuit, and each vector instruction then works on hundreds of cells.
#include "bits/stepper.hpp"
#include "dense/folded_layout.hpp"
#include "dense/life_kernel.hpp"
#include "dense/stencil_circuit.hpp"
#include "engines/engines.hpp"

namespace topolife::detail {
namespace {

class circuit_stepper final : public stepper {
 public:
  explicit circuit_stepper(program code) : code_(std::move(code)) {}
  void step(const planes& from, planes& to) const override { code_.run(from, to); }

 private:
  program code_;
};

class life_stepper final : public stepper {
 public:
  explicit life_stepper(const folded_layout& places)
      : pitch_(static_cast<std::size_t>(places.axes()[0].pitch)),
        rows_(static_cast<std::size_t>(places.axes()[1].tile)) {}

  void step(const planes& from, planes& to) const override {
    step_life(from[0].data() + pitch_, to[0].data() + pitch_, pitch_, rows_);
  }

 private:
  std::size_t pitch_;
  std::size_t rows_;
};

std::shared_ptr<const stepper> make_stepper(const topology_data& topology,
                                            const std::shared_ptr<const rule_table>& table) {
  const auto& places = dynamic_cast<const grid_layout&>(layout_of(topology));
  const auto* folded = dynamic_cast<const folded_layout*>(&places);
  if (folded != nullptr && is_conway(places.grid(), *table)) return std::make_shared<const life_stepper>(*folded);
  return std::make_shared<const circuit_stepper>(compile_step(places.grid(), places, places.words(), *table));
}

}  // namespace

obstacle dense_obstacle(const store& cells, const bound_rule& rule) {
  if (!cells.topology()->lattice) return "the topology is not a lattice";
  if (!cells.topology()->numbering) return "the lattice is unbounded";
  return rule.tabulated().obstacle;
}

store_ptr advance_dense(const store_ptr& start, const rule_ptr& rule, std::int64_t steps) {
  return advance_packed(start, *rule, steps, make_stepper);
}

}  // namespace topolife::detail
