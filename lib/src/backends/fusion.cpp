// From gates to as few loops as can be. A gate that looks sideways needs its operand stored by an earlier loop, and
// every other gate joins the latest loop that reads it. Life-like rules so come to two loops: the sums down each
// column, and all the rest.
//
// Storing is not always best. A value that is cheap to make, or whose copies would lie too far apart to stay in the
// cache, is better made afresh wherever it is read. So the circuit is fused a few times, with the gates of more and
// more of its first loops *remade*, and the cheapest outcome is kept.
#include "backends/fusion.hpp"

#include "backends/shrinking.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <optional>

namespace topolife::detail {
namespace {

constexpr int not_to_be_remade = std::numeric_limits<int>::max() / 2;

/// A carry is made from its adder's operands, so that it need not be in the same loop.
std::span<const wire> operands_of(std::span<const gate> gates, std::size_t index) {
  return gates[gates[index].what == operation::carry ? gates[index].in[0].gate : index].operands();
}

/// For each gate, the most sideways looks on a path to it. An extra plane has no margin to look into.
std::vector<int> looks_before(const netlist& circuit) {
  std::vector<int> looks;
  for (const gate& one : circuit.gates) {
    int most = one.what == operation::input && one.parameter >= circuit.inputs ? not_to_be_remade : 0;
    for (const wire& operand : operands_of(circuit.gates, looks.size()))
      most = std::max(most, looks[operand.gate] + (operand.offset != 0 || one.what == operation::slide ? 1 : 0));
    looks.push_back(most);
  }
  return looks;
}

/// In the time of one step of logic, for each vector of words.
double cost_of(const fused_circuit& fused) {
  constexpr std::size_t first_level_cache_words = 4096;
  const bool is_cached = fused.plan.scratch_words() <= first_level_cache_words;
  const double steps_a_store = is_cached ? 4 : 10;
  double total = 0;
  for (std::size_t index = 0; index < fused.loops.size(); ++index) {
    double steps = 0;
    for (const vector_step& step : fused.loops[index])
      steps += step.what != vector_step::kind::store ? 1 : steps_a_store;
    const auto [before, after] = fused.plan.overhangs[index];
    total += steps * (1 + (static_cast<double>(before + after) / static_cast<double>(fused.plan.chunk)));
  }
  return total;
}

class fuser {
 public:
  /// Gates with fewer than `remade_looks` before them are never stored.
  fuser(const netlist& circuit, bool has_ternary_logic, int remade_looks)
      : circuit_(circuit),
        gates_(circuit.gates),
        numbers_(circuit),
        is_ternary_(has_ternary_logic),
        uses_(gates_.size()) {
    for (use* next = uses_.data(); const int looks : looks_before(circuit)) next++->is_remade = looks < remade_looks;
  }

  fused_circuit run() && {
    for (const wire& output : circuit_.outputs) note_reading(output, 0, false);
    for (std::size_t index = gates_.size(); index-- > 0;) {
      if (!uses_[index].stage || uses_[index].is_remade || gates_[index].what == operation::input) continue;
      const std::size_t stage = *uses_[index].stage;
      stages_.resize(std::max(stages_.size(), stage + 1));
      stages_[stage].push_back(index);
      for (const wire& operand : operands_of(gates_, index))
        note_reading(operand, stage, gates_[index].what == operation::slide);
    }
    fused_circuit result;
    std::vector<pass> passes;
    for (std::size_t stage = stages_.size(); stage-- > 0;)
      passes.push_back(pass_of(result.loops.emplace_back(make_loop(stage))));
    result.plan = plan_buffers(circuit_, passes);
    for (fused_loop& loop : result.loops) {
      for (vector_step& step : loop) step.place.buffer = result.plan.buffer_of[step.place.buffer];
    }
    return result;
  }

 private:
  /// Stages count back from the last loop, which is stage 0.
  struct use {
    std::optional<std::size_t> stage;
    std::size_t last_read_in = std::numeric_limits<std::size_t>::max();
    step_number result = 0;
    bool is_remade = false;
  };

  void note_reading(wire from, std::size_t stage, bool also_next_word) {
    use& source = uses_[from.gate];
    source.stage = std::max(source.stage.value_or(0), stage + (from.offset != 0 || also_next_word ? 1 : 0));
    source.last_read_in = std::min(source.last_read_in, stage);
  }

  step_number read(body_builder& body, wire from, std::size_t stage) {
    const use& source = uses_[from.gate];
    const bool is_input = gates_[from.gate].what == operation::input;
    if (!is_input && source.is_remade) {
      const auto known = remade_.find(from);
      return known != remade_.end() ? known->second : remade_.emplace(from, compute(body, from, stage)).first->second;
    }
    if (!is_input && source.stage == stage) return source.result;
    return body.load({numbers_.of_gate(circuit_, from.gate), from.offset});
  }

  step_number compute(body_builder& body, wire wanted, std::size_t stage) {
    const gate& one = gates_[wanted.gate];
    std::vector<step_number> in;
    for (const wire& operand : operands_of(gates_, wanted.gate))
      in.push_back(read(body, {operand.gate, operand.offset + wanted.offset}, stage));
    if (one.what != operation::slide) return body.apply(one.what, one.parameter, in);
    return body.slide(in[0], read(body, {one.in[0].gate, one.in[0].offset + wanted.offset + 1}, stage), one.parameter);
  }

  fused_loop make_loop(std::size_t stage) {
    body_builder body(is_ternary_);
    remade_.clear();
    std::ranges::reverse(stages_[stage]);
    for (const std::size_t index : stages_[stage]) {
      use& made = uses_[index];
      made.result = compute(body, {index}, stage);
      if (made.last_read_in != stage) body.store(made.result, numbers_.of_gate(circuit_, index));
    }
    for (std::size_t k = 0; stage == 0 && k < circuit_.outputs.size(); ++k) {
      body.store(read(body, circuit_.outputs[k], stage), numbers_.of_output(k));
    }
    return std::move(body).finish();
  }

  static pass pass_of(const fused_loop& loop) {
    pass uses{.work = loop.size()};
    for (const vector_step& step : loop) {
      if (step.what == vector_step::kind::load) uses.reads.push_back(step.place);
      if (step.what == vector_step::kind::store) uses.writes.push_back(step.place.buffer);
    }
    return uses;
  }

  const netlist& circuit_;
  std::span<const gate> gates_;
  buffer_numbers numbers_;
  bool is_ternary_;
  std::vector<use> uses_;
  std::vector<std::vector<std::size_t>> stages_{{}};
  std::map<wire, step_number> remade_;  // In the loop that is being made.
};

}  // namespace

fused_circuit fuse(const netlist& circuit, bool has_ternary_logic) {
  // In a large circuit the first loops hardly count.
  constexpr std::size_t most_gates_to_retry = 400;
  constexpr int most_remade_looks = 3;
  fused_circuit best = fuser(circuit, has_ternary_logic, 0).run();
  if (circuit.gates.size() > most_gates_to_retry) return best;
  for (int looks = 1; looks <= most_remade_looks && best.loops.size() > 1; ++looks) {
    fused_circuit other = fuser(circuit, has_ternary_logic, looks).run();
    if (cost_of(other) < cost_of(best)) best = std::move(other);
  }
  // On planes this long, the search takes about as long as a few dozen steps.
  constexpr std::size_t shortest_to_shrink = 1 << 14;
  constexpr std::size_t most_attempts = 2000;
  if (has_ternary_logic || circuit.words < shortest_to_shrink) return best;
  for (fused_loop& loop : best.loops) loop = shrunk(std::move(loop), std::min(circuit.words / 64, most_attempts));
  return best;
}

}  // namespace topolife::detail
