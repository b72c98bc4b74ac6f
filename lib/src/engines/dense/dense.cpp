// A bounded lattice as bit planes. The layout makes a neighbour cheap to reach, the stencil and the rule's table become
// one circuit, and each vector instruction then works on hundreds of cells.
#include "engines/dense/dense.hpp"

#include "backends/life_kernel.hpp"
#include "base/parallel.hpp"
#include "circuit/stencil_circuit.hpp"
#include "engines/dense/sweep.hpp"
#include "layouts/folded_layout.hpp"

namespace topolife::detail {
namespace {

class circuit_stepper final : public stepper {
 public:
  explicit circuit_stepper(program code) : code_(std::move(code)) {}
  void step(const planes& from, planes& to, unsigned threads) const override { code_.run(from, to, threads); }

  std::int64_t advance(const layout& places, const leap& task) const override {
    const auto* folded = dynamic_cast<const folded_layout*>(&places);
    if (folded == nullptr || !can_sweep(*folded) || !code_.is_compact()) return stepper::advance(places, task);
    return sweep(*folded, std::bind_front(&program::run_range, &code_), code_.cost(), task);
  }

 private:
  program code_;
};

class life_stepper final : public stepper {
 public:
  explicit life_stepper(const folded_layout& places)
      : pitch_(static_cast<std::size_t>(places.axes()[0].pitch)),
        rows_(static_cast<std::size_t>(places.axes()[1].panel)) {}

  void step(const planes& from, planes& to, unsigned threads) const override {
    // Unless rows are whole vectors, the last store of one spills into the next, which another thread might own.
    share_out(rows_, pitch_, pitch_ % vector_words == 0 ? threads : 1, [&](std::size_t first, std::size_t end) {
      step_words(from, to, (first + 1) * pitch_, (end + 1) * pitch_);
    });
  }

  std::int64_t advance(const layout& places, const leap& task) const override {
    const auto& folded = dynamic_cast<const folded_layout&>(places);
    if (!can_sweep(folded)) return stepper::advance(places, task);
    return sweep(folded, std::bind_front(&life_stepper::step_words, this), 1, task);
  }

 private:
  void step_words(const planes& from, planes& to, std::size_t first, std::size_t end) const {
    step_life(from[0].data() + first, to[0].data() + first, pitch_, (end - first) / pitch_);
  }

  std::size_t pitch_;
  std::size_t rows_;
};

std::shared_ptr<const stepper> make_stepper(const topology_data& topology, const table_ptr& table) {
  return make_grid_stepper(dynamic_cast<const grid_layout&>(*layout_of(topology)), *table);
}

}  // namespace

std::shared_ptr<const stepper> make_grid_stepper(const grid_layout& places, const rule_table& table) {
  const auto* folded = dynamic_cast<const folded_layout*>(&places);
  if (folded != nullptr && is_conway(places.grid(), table)) return std::make_shared<const life_stepper>(*folded);
  return std::make_shared<const circuit_stepper>(compile_step(places.grid(), places, places.words(), table));
}

obstacle dense_obstacle(const store& cells, const bound_rule& rule) {
  if (!cells.topology()->lattice) return "the topology is not a lattice";
  if (!cells.topology()->numbering) return "the lattice is unbounded";
  return rule.tabulated().obstacle;
}

runner_ptr start_dense(const job& task) { return start_packed(task, make_stepper); }

}  // namespace topolife::detail
