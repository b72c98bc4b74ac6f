// From gates to as few loops as can be. A gate that looks sideways needs its operand stored by an earlier loop, and
// every other gate joins the latest loop that reads it. Life-like rules so come to two loops: the sums down each
// column, and all the rest.
#include "backends/fusion.hpp"

#include "topology/geometry.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <optional>
#include <ranges>

namespace topolife::detail {
namespace {

using step_number = std::size_t;
using step_kind = vector_step::kind;

/// Collects the body of one loop, sharing equal steps.
class body_builder {
 public:
  explicit body_builder(bool has_ternary_logic) : is_ternary_(has_ternary_logic) {}

  step_number load(instruction::operand place) { return make({step_kind::load, 0, {}, place}); }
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

  std::vector<vector_step> finish() && {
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

  step_number make(vector_step step) {
    const auto [place, is_new] = known_.try_emplace(
        std::tuple(step.what, step.parameter, step.in, step.place.buffer, step.place.offset), body_.size());
    if (is_new) body_.push_back(std::move(step));
    return place->second;
  }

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
  std::vector<vector_step> body_;
  std::map<std::tuple<step_kind, std::uint8_t, std::vector<step_number>, std::size_t, std::ptrdiff_t>, step_number>
      known_;
};

class fuser {
 public:
  fuser(std::span<const gate> gates, const program& shape, bool has_ternary_logic)
      : gates_(gates), shape_(shape), is_ternary_(has_ternary_logic), uses_(gates.size()) {}

  fused_circuit run(std::span<const wire> outputs) && {
    for (const wire& output : outputs) note_reading(output, 0, false);
    for (std::size_t index = gates_.size(); index-- > 0;) {
      if (!uses_[index].stage || gates_[index].what == operation::input) continue;
      const std::size_t stage = *uses_[index].stage;
      stages_.resize(std::max(stages_.size(), stage + 1));
      stages_[stage].push_back(index);
      for (const wire& operand : operands(index)) note_reading(operand, stage, gates_[index].what == operation::slide);
    }
    for (std::size_t stage = stages_.size(); stage-- > 0;) add_loop(stage, stage == 0 ? outputs : outputs.first(0));
    pass_ranges_back();
    return std::move(result_);
  }

 private:
  /// Stages count back from the last loop, which is stage 0.
  struct use {
    std::optional<std::size_t> stage;
    std::size_t last_read_in = std::numeric_limits<std::size_t>::max();
    std::size_t buffer = 0;
    step_number result = 0;
  };

  std::size_t first_scratch() const { return shape_.inputs + shape_.outputs + shape_.constants.size(); }

  /// A carry is made from its adder's operands, so that it need not be in the same loop.
  std::span<const wire> operands(std::size_t index) const {
    const gate& one = gates_[gates_[index].what == operation::carry ? gates_[index].in[0].gate : index];
    return std::span(one.in).first(operands_of(one.what));
  }

  void note_reading(wire from, std::size_t stage, bool also_next_word) {
    use& source = uses_[from.gate];
    source.stage = std::max(source.stage.value_or(0), stage + (from.offset != 0 || also_next_word ? 1 : 0));
    source.last_read_in = std::min(source.last_read_in, stage);
  }

  step_number read(body_builder& body, wire from, std::size_t stage) const {
    const gate& source = gates_[from.gate];
    if (source.what == operation::input) return body.load({shape_.buffer_of_input(source.parameter), from.offset});
    return uses_[from.gate].stage == stage ? uses_[from.gate].result
                                           : body.load({uses_[from.gate].buffer, from.offset});
  }

  step_number compute(body_builder& body, std::size_t index, std::size_t stage) const {
    const gate& one = gates_[index];
    std::vector<step_number> in;
    for (const wire& operand : operands(index)) in.push_back(read(body, operand, stage));
    if (one.what != operation::slide) return body.apply(one, in);
    return body.slide(in[0], read(body, {one.in[0].gate, one.in[0].offset + 1}, stage), one.parameter);
  }

  void add_loop(std::size_t stage, std::span<const wire> outputs) {
    body_builder body(is_ternary_);
    std::ranges::reverse(stages_[stage]);
    for (const std::size_t index : stages_[stage]) {
      use& made = uses_[index];
      made.result = compute(body, index, stage);
      if (made.last_read_in == stage) continue;
      if (free_.empty()) free_.push_back(first_scratch() + result_.scratch++);
      made.buffer = free_.back();
      free_.pop_back();
      body.store(made.result, made.buffer);
      freed_after_[made.last_read_in].push_back(made.buffer);
    }
    for (std::size_t k = 0; k < outputs.size(); ++k) body.store(read(body, outputs[k], stage), shape_.inputs + k);
    free_.insert(free_.end(), freed_after_[stage].begin(), freed_after_[stage].end());
    result_.loops.push_back({std::move(body).finish()});
  }

  /// Each loop must cover whatever later ones read of the buffers that it stores.
  void pass_ranges_back() {
    const auto whole = static_cast<std::ptrdiff_t>(shape_.words);
    const auto in_vectors = [](std::ptrdiff_t words) { return round_up<std::ptrdiff_t>(words, vector_words); };
    std::map<std::size_t, std::pair<std::ptrdiff_t, std::ptrdiff_t>> wanted;
    for (fused_loop& loop : std::views::reverse(result_.loops)) {
      for (const vector_step& step : loop.body) {
        if (step.what != step_kind::store) continue;
        const auto [before, after] = std::exchange(wanted[step.place.buffer], {});
        loop.before = std::max(loop.before, std::min(whole, before));
        loop.after = std::max(loop.after, std::min(whole, after));
      }
      for (const vector_step& step : loop.body) {
        if (step.what != step_kind::load || step.place.buffer < first_scratch()) continue;
        auto& [before, after] = wanted[step.place.buffer];
        before = std::max(before, in_vectors(std::max<std::ptrdiff_t>(0, loop.before - step.place.offset)));
        after = std::max(after, in_vectors(std::max<std::ptrdiff_t>(0, loop.after + step.place.offset)));
        result_.scratch_margin = std::max(result_.scratch_margin, static_cast<std::size_t>(std::max(before, after)));
      }
    }
  }

  std::span<const gate> gates_;
  const program& shape_;
  bool is_ternary_;
  std::vector<use> uses_;
  std::vector<std::vector<std::size_t>> stages_{{}};
  std::vector<std::size_t> free_;
  std::map<std::size_t, std::vector<std::size_t>> freed_after_;
  fused_circuit result_;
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

fused_circuit fuse(std::span<const gate> gates, std::span<const wire> outputs, const program& shape,
                   bool has_ternary_logic) {
  return fuser(gates, shape, has_ternary_logic).run(outputs);
}

}  // namespace topolife::detail
