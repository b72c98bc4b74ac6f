// From gates to as few loops as can be. A gate that looks sideways needs its operand stored by an earlier loop, and
// every other gate joins the latest loop that reads it. Life-like rules so come to two loops: the sums down each
// column, and all the rest.
#include "backends/fusion.hpp"

#include <algorithm>
#include <limits>
#include <optional>

namespace topolife::detail {
namespace {

class fuser {
 public:
  fuser(const netlist& circuit, bool has_ternary_logic)
      : circuit_(circuit),
        gates_(circuit.gates),
        numbers_(circuit),
        is_ternary_(has_ternary_logic),
        uses_(gates_.size()) {}

  fused_circuit run() && {
    for (const wire& output : circuit_.outputs) note_reading(output, 0, false);
    for (std::size_t index = gates_.size(); index-- > 0;) {
      if (!uses_[index].stage || gates_[index].what == operation::input) continue;
      const std::size_t stage = *uses_[index].stage;
      stages_.resize(std::max(stages_.size(), stage + 1));
      stages_[stage].push_back(index);
      for (const wire& operand : operands(index)) note_reading(operand, stage, gates_[index].what == operation::slide);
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
  };

  /// A carry is made from its adder's operands, so that it need not be in the same loop.
  std::span<const wire> operands(std::size_t index) const {
    return gates_[gates_[index].what == operation::carry ? gates_[index].in[0].gate : index].operands();
  }

  void note_reading(wire from, std::size_t stage, bool also_next_word) {
    use& source = uses_[from.gate];
    source.stage = std::max(source.stage.value_or(0), stage + (from.offset != 0 || also_next_word ? 1 : 0));
    source.last_read_in = std::min(source.last_read_in, stage);
  }

  step_number read(body_builder& body, wire from, std::size_t stage) const {
    if (gates_[from.gate].what != operation::input && uses_[from.gate].stage == stage) return uses_[from.gate].result;
    return body.load({numbers_.of_gate(circuit_, from.gate), from.offset});
  }

  step_number compute(body_builder& body, std::size_t index, std::size_t stage) const {
    const gate& one = gates_[index];
    std::vector<step_number> in;
    for (const wire& operand : operands(index)) in.push_back(read(body, operand, stage));
    if (one.what != operation::slide) return body.apply(one.what, one.parameter, in);
    return body.slide(in[0], read(body, {one.in[0].gate, one.in[0].offset + 1}, stage), one.parameter);
  }

  fused_loop make_loop(std::size_t stage) {
    body_builder body(is_ternary_);
    std::ranges::reverse(stages_[stage]);
    for (const std::size_t index : stages_[stage]) {
      use& made = uses_[index];
      made.result = compute(body, index, stage);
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
};

}  // namespace

fused_circuit fuse(const netlist& circuit, bool has_ternary_logic) { return fuser(circuit, has_ternary_logic).run(); }

}  // namespace topolife::detail
