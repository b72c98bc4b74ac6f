// A bounded lattice as bit planes. The layout makes a neighbour cheap to reach, the stencil and the rule's table become
// one circuit, and each vector instruction then works on hundreds of cells.
#include "engines/dense/dense.hpp"

#include "backends/life_kernel.hpp"
#include "backends/program.hpp"
#include "base/threads/parallel.hpp"
#include "circuit/stencil_circuit.hpp"
#include "engines/dense/by_place.hpp"
#include "engines/dense/running_sums.hpp"
#include "engines/dense/sweep.hpp"
#include "engines/loop/loop.hpp"
#include "engines/side_planes.hpp"
#include "layouts/folded_layout.hpp"

namespace topolife::detail {
namespace {

class circuit_stepper final : public stepper {
 public:
  circuit_stepper(const topology_ptr& topology, const std::shared_ptr<const layout>& places, netlist gates)
      : stepper(places), swept_(as_folded(*places)), code_(std::move(gates)), sides_(topology, code_.side_inputs()) {
    if (swept_ != nullptr && (!sides_.is_fixed() || !can_sweep(*swept_) || !code_.is_compact())) swept_ = nullptr;
  }

  void step(const planes& from, planes& to, step_time when, unsigned threads) const override {
    if (sides_.is_fixed()) return code_.run(from, to, threads, sides_.fixed());
    code_.run(from, to, threads, sides_.at(when, threads).starts);
  }

  std::int64_t advance(const leap& task) const override {
    if (swept_ == nullptr) return stepper::advance(task);
    const auto step_slabs = [this](const planes& from, planes& to, std::size_t first, std::size_t end) {
      code_.run_range(from, to, first, end, sides_.fixed());
    };
    return sweep(*swept_, step_slabs, code_.cost(), task);
  }

 private:
  const folded_layout* swept_;  // Null if the layout cannot be swept.
  program code_;
  side_planes sides_;
};

class life_stepper final : public stepper {
 public:
  explicit life_stepper(const std::shared_ptr<const folded_layout>& places)
      : stepper(places),
        places_(*places),
        pitch_(static_cast<std::size_t>(places->axes()[0].pitch)),
        rows_(static_cast<std::size_t>(places->axes()[1].panel)),
        can_sweep_(can_sweep(*places)) {}

  void step(const planes& from, planes& to, step_time /*when*/, unsigned threads) const override {
    // Unless rows are whole vectors, the last store of one spills into the next, which another thread might own.
    share_out(rows_, pitch_, pitch_ % vector_words == 0 ? threads : 1, [&](std::size_t first, std::size_t end) {
      step_words(from, to, (first + 1) * pitch_, (end + 1) * pitch_);
    });
  }

  std::int64_t advance(const leap& task) const override {
    if (!can_sweep_) return stepper::advance(task);
    return sweep(places_, std::bind_front(&life_stepper::step_words, this), 1, task);
  }

 private:
  void step_words(const planes& from, planes& to, std::size_t first, std::size_t end) const {
    step_life(from[0].data() + first, to[0].data() + first, pitch_, (end - first) / pitch_);
  }

  const folded_layout& places_;
  std::size_t pitch_;
  std::size_t rows_;
  bool can_sweep_;
};

obstacle dense_obstacle(const store& cells, const bound_rule& rule, interval /*run*/) {
  if (!cells.topology()->lattice) return "the topology is not a lattice";
  if (!cells.topology()->numbering) return "the lattice is unbounded";
  return has_classes_to_find(rule) ? "" : obstacle_to_circuit(rule);
}

obstacle dense_drawback(const bound_rule& rule, interval run) {
  const topology_data& topology = *rule.topology();
  if (!suits_circuits(topology) && !(rule.graph() && can_sum(*topology.lattice, *rule.graph())))
    return "the lattice is too small for its twisted seams and its stencil";
  return has_classes_to_find(rule) && !is_worth_classes(rule, run.steps)
             ? "the run is too short to sort the cells into classes"
             : "";
}

runner_ptr start_dense(const job& task) {
  if (!dense_drawback(*task.rule, task.run).empty()) return start_loop(task);
  if (!has_classes_to_find(*task.rule)) return start_packed(task, make_grid_stepper);
  const graph_ptr graph = graph_by_place(*task.rule);
  return graph ? start_packed(task, make_grid_stepper(task.rule->topology(), graph)) : start_loop(task);
}

}  // namespace

std::shared_ptr<const stepper> make_grid_stepper(const topology_ptr& topology, const graph_ptr& graph) {
  const lattice& grid = *topology->lattice;
  if (!suits_circuits(*topology) || (is_better_summed(grid) && can_sum(grid, *graph)))
    return make_summing_stepper(*topology, graph);
  const std::shared_ptr<const grid_layout> places = grid_layout_of(*topology);
  if (as_folded(*places) != nullptr && is_conway(grid, *graph))
    return std::make_shared<const life_stepper>(std::static_pointer_cast<const folded_layout>(places));
  return std::make_shared<const circuit_stepper>(topology, places,
                                                 step_circuit(grid, *places, places->words(), *graph));
}

const engine_interface dense_engine{.suits = "a bounded lattice and a rule that can be tabulated or learnt",
                                    .find_obstacle = dense_obstacle,
                                    .estimate_cost =
                                        [](const world_size& size, const bound_rule& rule) {
                                          return allowing_for_circuit({size.in_play * 5e-12, size.in_play / 2},
                                                                      size.in_play, rule);
                                        },
                                    .start = start_dense,
                                    .can_answer =
                                        [](const topology_data& topology, const decision_graph& /*graph*/) {
                                          return topology.lattice && topology.numbering && suits_circuits(topology);
                                        },
                                    .find_drawback = dense_drawback};

}  // namespace topolife::detail
