// An irregular topology: neighbours are counted through packed adjacency, and the rule is still a circuit.
#include "backends/program.hpp"
#include "circuit/rule_circuit.hpp"
#include "engines/graph/packed_adjacency.hpp"
#include "engines/graph/steppers.hpp"

namespace topolife::detail {
namespace {

/// Its inputs are the state, and then the digits of each group's count.
netlist rule_of_counts(std::size_t words, std::size_t highest_degree, const rule_table& table) {
  const std::size_t depth = planes_for(table.states);
  const std::size_t width = digits_in(highest_degree);
  circuit gates(words, depth + (static_cast<std::size_t>(table.groups) * width));
  const std::vector<wire> inputs = gates.inputs();
  std::vector<tally> counts;
  while (std::ssize(counts) < table.groups) {
    const auto digits = std::span(inputs).subspan(depth + (counts.size() * width), width);
    counts.push_back({{digits.begin(), digits.end()}, low, static_cast<std::int64_t>(highest_degree)});
  }
  std::vector<wire> next = next_state(gates, table, {std::span(inputs).first(depth), counts});
  return std::move(gates).finish(std::move(next));
}

class gathering_stepper final : public stepper {
 public:
  gathering_stepper(const link_table& links, const std::shared_ptr<const graph_layout>& places, const rule_table& table)
      : stepper(places),
        links_(links, *places),
        words_(places->words()),
        digits_(digits_in(links.highest_degree())),
        apply_rule_(rule_of_counts(words_, links.highest_degree(), table)) {
    for (int group = 1; group <= table.groups; ++group) {
      circuit gates(words_, planes_for(table.states));
      const wire counted = is_in_group(gates, table, gates.inputs(), group);
      find_group_.emplace_back(std::move(gates).finish({counted}));
    }
  }

  void step(const planes& from, planes& to, unsigned threads) const override {
    planes counted;
    counted.push_back(plane::to_overwrite(words_, vector_words));
    planes counts;
    for (const program& find : find_group_) {
      find.run(from, counted, threads);
      for (std::size_t digit = 0; digit < digits_; ++digit) counts.push_back(plane::to_overwrite(words_, vector_words));
      links_.count(counted[0].data(), std::span(counts).last(digits_), threads);
    }

    std::vector<const word*> inputs;
    std::vector<word*> outputs;
    for (const plane& one : from) inputs.push_back(one.data());
    for (const plane& one : counts) inputs.push_back(one.data());
    for (plane& one : to) outputs.push_back(one.data());
    apply_rule_.run(inputs, outputs, threads);
  }

 private:
  packed_adjacency links_;
  std::size_t words_;
  std::size_t digits_;
  std::vector<program> find_group_;
  program apply_rule_;
};

}  // namespace

std::shared_ptr<const stepper> make_gathering_stepper(const link_table& links,
                                                      const std::shared_ptr<const graph_layout>& places,
                                                      const rule_table& table) {
  return std::make_shared<const gathering_stepper>(links, places, table);
}

}  // namespace topolife::detail
