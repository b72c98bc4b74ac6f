// An irregular topology: neighbours are counted through packed adjacency, and the rule is still a circuit.
#include "backends/program.hpp"
#include "circuit/rule_circuit.hpp"
#include "engines/graph/packed_adjacency.hpp"
#include "engines/graph/steppers.hpp"
#include "engines/side_planes.hpp"

namespace topolife::detail {
namespace {

/// The circuit is told every count, and the degree.
class gathered_wires final : public neighbour_wires {
 public:
  explicit gathered_wires(std::size_t highest_degree) : highest_degree_(highest_degree) {}

  wire look(circuit& /*gates*/, wire /*from*/, std::size_t /*place*/) const override { return low; }
  std::size_t places() const override { return 0; }
  wire presence(circuit& /*gates*/) const override { return high; }

  tally count(circuit& gates, const question& asked, wire /*counted*/, std::size_t /*width*/) const override {
    return tally::told(gates, asked, highest_degree_);
  }

 private:
  std::size_t highest_degree_;
};

class gathering_stepper final : public stepper {
 public:
  gathering_stepper(const topology_ptr& topology, const link_table& links,
                    const std::shared_ptr<const graph_layout>& places, const decision_graph& graph)
      : stepper(places),
        links_(links, *places),
        words_(places->words()),
        digits_(digits_in(links.highest_degree())),
        apply_rule_(
            rule_circuit(circuit(words_, planes_for(graph.states)), gathered_wires(links.highest_degree()), graph)),
        sides_(topology, apply_rule_.side_inputs()) {
    // The digits of a count are consecutive side inputs.
    for (std::size_t place = 0; place < apply_rule_.side_inputs().size(); ++place) {
      const auto& [asked, digit] = apply_rule_.side_inputs()[place];
      if (digit != 0 || !asked.is_count()) continue;
      circuit gates(words_, planes_for(graph.states));
      const wire counted = is_counted(gates, graph, gates.inputs(), asked);
      counts_.push_back({place, program(std::move(gates).finish({counted}))});
    }
  }

  void step(const planes& from, planes& to, step_time when, unsigned threads) const override {
    auto [sides, drawn] = sides_.at(when, threads);
    planes counted;
    counted.push_back(plane::to_overwrite(words_, vector_words));
    planes digits;
    for (const auto& [place, find_counted] : counts_) {
      find_counted.run(from, counted, threads);
      for (std::size_t k = 0; k < digits_; ++k)
        sides[place + k] = digits.emplace_back(plane::to_overwrite(words_, vector_words)).data();
      links_.count(counted[0].data(), std::span(digits).last(digits_), threads);
    }
    apply_rule_.run(from, to, threads, sides);
  }

 private:
  struct gathered_count {
    std::size_t first_side_input;
    program find_counted;
  };

  packed_adjacency links_;
  std::size_t words_;
  std::size_t digits_;
  program apply_rule_;
  side_planes sides_;
  std::vector<gathered_count> counts_;
};

}  // namespace

std::shared_ptr<const stepper> make_gathering_stepper(const topology_ptr& topology, const decision_graph& graph) {
  return std::make_shared<const gathering_stepper>(topology, *topology->numbering->links(), graph_layout_of(*topology),
                                                   graph);
}

}  // namespace topolife::detail
