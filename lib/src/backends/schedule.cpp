#include "backends/schedule.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

/// How many outputs, and gates that an output depends on, read each gate.
std::vector<int> count_readers(const netlist& circuit) {
  std::vector<int> readers(circuit.gates.size());
  for (const wire& output : circuit.outputs) ++readers[output.gate];
  for (std::size_t index = readers.size(); index-- > 0;) {
    if (readers[index] == 0) continue;
    for (const wire& operand : circuit.gates[index].operands()) ++readers[operand.gate];
  }
  return readers;
}

}  // namespace

schedule schedule_gates(const netlist& circuit) {
  constexpr std::size_t work_an_instruction = 4;
  const buffer_numbers numbers(circuit);
  const std::vector<int> readers = count_readers(circuit);
  const auto is_run = [](const gate& one) { return one.what != operation::input && one.what != operation::carry; };
  schedule code;
  std::vector<pass> passes;
  const auto emit = [&](const gate& one, std::size_t ones, std::size_t twos) {
    instruction& step =
        code.instructions.emplace_back(instruction{one.what, static_cast<int>(one.parameter), {}, {ones, twos}});
    pass& uses = passes.emplace_back(pass{.writes = {ones}, .work = work_an_instruction});
    if (twos != ones) uses.writes.push_back(twos);
    for (const wire& operand : one.operands())
      uses.reads.push_back({numbers.of_gate(circuit, operand.gate), operand.offset});
    step.in.fill({ones, 0});
    std::ranges::copy(uses.reads, step.in.begin());
    if (one.what == operation::slide) uses.reads.push_back({step.in[0].buffer, step.in[0].offset + 1});
  };

  // A gate writes straight into an output plane if nothing else reads it. Any other output is copied there at the end.
  const auto is_direct = [&](const wire& output) {
    return readers[output.gate] == 1 && output.offset == 0 && is_run(circuit.gates[output.gate]);
  };
  for (std::size_t index = 0; index < circuit.gates.size(); ++index) {
    const gate& one = circuit.gates[index];
    if (readers[index] == 0 || !is_run(one)) continue;
    const auto output =
        static_cast<std::size_t>(std::ranges::find(circuit.outputs, wire{index}) - circuit.outputs.begin());
    const std::size_t ones = output < circuit.outputs.size() && is_direct(wire{index})
                                 ? numbers.of_output(output)
                                 : numbers.of_gate(circuit, index);
    const bool is_adder = one.what == operation::half_add || one.what == operation::full_add;
    emit(one, ones, is_adder ? numbers.of_gate(circuit, index + 1) : ones);
  }
  for (std::size_t k = 0; k < circuit.outputs.size(); ++k) {
    const wire output = circuit.outputs[k];
    if (!is_direct(output)) emit({operation::either, {output, output}}, numbers.of_output(k), numbers.of_output(k));
  }

  code.plan = plan_buffers(circuit, passes);
  for (instruction& step : code.instructions) {
    for (buffer_place& place : step.in) place.buffer = code.plan.buffer_of[place.buffer];
    for (std::size_t& buffer : step.out) buffer = code.plan.buffer_of[buffer];
  }
  return code;
}

}  // namespace topolife::detail
