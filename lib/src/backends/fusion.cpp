// From gates to as few loops as can be. A gate that looks sideways needs its operand stored by an earlier loop, and
// every other gate joins the latest loop that reads it. Life-like rules so come to two loops: the sums down each
// column, and all the rest.
#include "backends/fusion.hpp"

#include "base/distinct_list.hpp"

#include <algorithm>
#include <limits>
#include <optional>

namespace topolife::detail {
namespace {

using step_number = std::size_t;
using step_kind = vector_step::kind;

/// Collects the body of one loop, sharing equal steps.
class body_builder {
 public:
  explicit body_builder(bool has_ternary_logic) : is_ternary_(has_ternary_logic) {}

  step_number load(buffer_place place) { return make({step_kind::load, 0, {}, place}); }
  void store(step_number from, std::size_t buffer) { make({step_kind::store, 0, {from}, {buffer}}); }

  step_number slide(step_number here, step_number next, std::size_t bits) {
    const step_number low_bits = make({step_kind::shift_right, static_cast<std::uint8_t>(bits), {here}});
    return logic(a | b, {low_bits, make({step_kind::shift_left, static_cast<std::uint8_t>(word_bits - bits), {next}})});
  }

  step_number apply(const gate& one, const std::vector<step_number>& in) {
    switch (one.what) {
      case operation::fill: return logic(one.parameter != 0 ? ~0 : 0, {});
      case operation::negate: return logic(a ^ b, {in[0], logic(~0, {})});
      case operation::both: return logic(a & b, in);
      case operation::either: return logic(a | b, in);
      case operation::unless: return logic(a & ~b, in);
      case operation::select: return choose(in[0], in[1], in[2]);
      case operation::full_add:
        return is_ternary_ ? logic(a ^ b ^ c, in) : logic(a ^ b, {logic(a ^ b, {in[0], in[1]}), in[2]});
      case operation::carry:
        if (in.size() == 2) return logic(a & b, in);
        return is_ternary_ ? logic((a & b) | (b & c) | (a & c), in)
                           : choose(logic(a ^ b, {in[0], in[1]}), in[2], in[0]);
      default: return logic(a ^ b, in);
    }
  }

  fused_loop finish() && {
    body_ = std::move(steps_).take();
    if (!is_ternary_) return std::move(body_);
    std::vector<int> readers(body_.size());
    for (const vector_step& step : body_) {
      for (const step_number operand : step.in) ++readers[operand];
    }
    for (vector_step& step : body_) {
      // An operand that nothing else reads goes first, since absorbing that surely saves a step.
      while (absorb(step, [&](step_number operand) { return readers[operand] == 1; })) continue;
      while (absorb(step, [](step_number /*operand*/) { return true; })) continue;
    }
    return std::move(body_);
  }

 private:
  static constexpr int a = operand_tables[0];
  static constexpr int b = operand_tables[1];
  static constexpr int c = operand_tables[2];

  step_number make(const vector_step& step) { return steps_.insert(step); }

  step_number logic(int table, std::vector<step_number> in) {
    return make({step_kind::logic, static_cast<std::uint8_t>(table), std::move(in)});
  }

  step_number choose(step_number which, step_number yes, step_number no) {
    if (is_ternary_) return logic((a & b) | (~a & c), {which, yes, no});
    return logic(a ^ b, {no, logic(a & b, {which, logic(a ^ b, {yes, no})})});
  }

  /// Has `step` do the work of one of its operands too, if the two read no more than three values between them.
  template <std::predicate<step_number> Filter>
  bool absorb(vector_step& step, const Filter& is_wanted) const {
    if (step.what != step_kind::logic) return false;
    for (const step_number inner : step.in) {
      if (body_[inner].what != step_kind::logic || !is_wanted(inner)) continue;
      std::vector<step_number> leaves = body_[inner].in;
      std::ranges::remove_copy(step.in, std::back_inserter(leaves), inner);
      std::ranges::sort(leaves);
      leaves.erase(std::ranges::unique(leaves).begin(), leaves.end());
      if (leaves.size() > operand_tables.size()) continue;
      step = {step_kind::logic, table_over(step, leaves), leaves};
      return true;
    }
    return false;
  }

  std::uint8_t table_over(const vector_step& step, const std::vector<step_number>& leaves) const {
    std::array<std::uint8_t, 3> operands{};
    for (std::size_t k = 0; k < step.in.size(); ++k) {
      const auto leaf = static_cast<std::size_t>(std::ranges::find(leaves, step.in[k]) - leaves.begin());
      operands.at(k) = leaf < leaves.size() ? operand_tables.at(leaf) : table_over(body_[step.in[k]], leaves);
    }
    return compose(step.parameter, operands);
  }

  bool is_ternary_;
  distinct_list<vector_step> steps_{"the rule's circuit"};
  fused_loop body_{"the rule's circuit"};  // The same steps, once they are all there.
};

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
    if (one.what != operation::slide) return body.apply(one, in);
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
      if (step.what == step_kind::load) uses.reads.push_back(step.place);
      if (step.what == step_kind::store) uses.writes.push_back(step.place.buffer);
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

std::uint8_t compose(std::uint8_t table, const std::array<std::uint8_t, 3>& operands) {
  int result = 0;
  for (int bit = 0; bit < 8; ++bit) {
    int row = 0;
    for (const std::uint8_t operand : operands) row = (2 * row) + (operand >> bit & 1);
    result |= (table >> row & 1) << bit;
  }
  return static_cast<std::uint8_t>(result);
}

fused_circuit fuse(const netlist& circuit, bool has_ternary_logic) { return fuser(circuit, has_ternary_logic).run(); }

}  // namespace topolife::detail
