#include "engines/graph/sliding_circuit.hpp"

#include "circuit/rule_circuit.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

/// For each tap that needs one, the slots that have it.
planes masks_of(const link_table& links, const regularity& pattern, std::size_t words) {
  planes masks;
  for (const tap& one : pattern.taps) masks.push_back(plane::zeroed(one.is_masked ? words : 0, 0));
  links.for_each_run([&](std::size_t first, std::size_t count, link_table::kind kind) {
    const std::optional<tap_set>& taps = pattern.taps_of_kind[kind];
    for (std::size_t k = 0; taps && k < masks.size(); ++k) {
      if ((*taps)[k] && pattern.taps[k].is_masked) set_bits(masks[k].data(), first, count);
    }
  });
  return masks;
}

/// Taps that no cell has together, such as a step along a row and the one that wraps it, can share an adder's input.
std::vector<std::vector<std::size_t>> shared_inputs(const regularity& pattern) {
  std::vector<tap_set> met_with(pattern.taps.size());
  for (const std::optional<tap_set>& taps : pattern.taps_of_kind) {
    for (std::size_t k = 0; taps && k < met_with.size(); ++k) {
      if ((*taps)[k]) met_with[k] |= *taps;
    }
  }
  std::vector<std::vector<std::size_t>> inputs;
  for (std::size_t k = 0; k < met_with.size(); ++k) {
    const auto has_room = [&](const std::vector<std::size_t>& sharers) {
      return pattern.taps[k].is_masked &&
             std::ranges::none_of(sharers, [&](std::size_t other) { return met_with[k][other]; });
    };
    const auto input = std::ranges::find_if(inputs, has_room);
    (input == inputs.end() ? inputs.emplace_back() : *input).push_back(k);
  }
  return inputs;
}

class slid_wires final : public neighbour_wires {
 public:
  slid_wires(const link_table& links, const regularity& pattern, std::size_t words)
      : highest_degree_(links.highest_degree()),
        pattern_(pattern),
        masks_(masks_of(links, pattern, words)),
        inputs_(shared_inputs(pattern)) {}

  std::size_t places() const override { return inputs_.size(); }

  wire look(circuit& gates, wire from, std::size_t place) const override {
    wire input = low;
    for (const std::size_t k : inputs_[place]) {
      const auto mask = [&] { return masks_[k].clone(); };
      const wire has_it = pattern_.taps[k].is_masked ? gates.constant({static_cast<std::int64_t>(k)}, mask) : high;
      input = gates.select(has_it, gates.moved(from, pattern_.taps[k].step), input);
    }
    return input;
  }

  tally count(circuit& gates, const question& asked, wire counted, std::size_t width) const override {
    if (asked.what == question::kind::degree) return tally::told(gates, asked, highest_degree_);
    return neighbour_wires::count(gates, asked, counted, width);
  }

 private:
  std::size_t highest_degree_;
  const regularity& pattern_;
  planes masks_;
  std::vector<std::vector<std::size_t>> inputs_;
};

}  // namespace

netlist sliding_circuit(const link_table& links, const regularity& pattern, std::size_t words,
                        const decision_graph& graph) {
  return rule_circuit(circuit(words, planes_for(graph.states)), slid_wires(links, pattern, words), graph);
}

}  // namespace topolife::detail
