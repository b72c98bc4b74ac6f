#include "backends/loop_body.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

using step_kind = vector_step::kind;

std::uint8_t table_over(const fused_loop& body, const vector_step& step, const std::vector<step_number>& leaves) {
  std::array<std::uint8_t, 3> operands{};
  for (std::size_t k = 0; k < step.in.size(); ++k) {
    const auto leaf = static_cast<std::size_t>(std::ranges::find(leaves, step.in[k]) - leaves.begin());
    operands.at(k) = leaf < leaves.size() ? operand_tables.at(leaf) : table_over(body, body[step.in[k]], leaves);
  }
  return compose(step.parameter, operands);
}

/// Has `step` do the work of one of its operands too, if the two read no more than three values between them.
template <std::predicate<step_number> Filter>
bool absorb(const fused_loop& body, vector_step& step, const Filter& is_wanted) {
  if (step.what != step_kind::logic) return false;
  for (const step_number inner : step.in) {
    if (body[inner].what != step_kind::logic || !is_wanted(inner)) continue;
    std::vector<step_number> leaves = body[inner].in;
    std::ranges::remove_copy(step.in, std::back_inserter(leaves), inner);
    std::ranges::sort(leaves);
    leaves.erase(std::ranges::unique(leaves).begin(), leaves.end());
    if (leaves.size() > operand_tables.size()) continue;
    step = {step_kind::logic, table_over(body, step, leaves), leaves};
    return true;
  }
  return false;
}

void merge_into_ternary_steps(fused_loop& body) {
  std::vector<int> readers(body.size());
  for (const vector_step& step : body) {
    for (const step_number operand : step.in) ++readers[operand];
  }
  for (vector_step& step : body) {
    // An operand that nothing else reads goes first, since absorbing that surely saves a step.
    while (absorb(body, step, [&](step_number operand) { return readers[operand] == 1; })) continue;
    while (absorb(body, step, [](step_number /*operand*/) { return true; })) continue;
  }
}

/// Only the steps that lead to a store.
fused_loop needed_steps(const fused_loop& body) {
  std::vector<bool> is_needed(body.size());
  for (step_number index = body.size(); index-- > 0;) {
    if (body[index].what == step_kind::store) is_needed[index] = true;
    for (const step_number operand : body[index].in) is_needed[operand] = is_needed[operand] || is_needed[index];
  }
  fused_loop kept("the rule's circuit");
  std::vector<step_number> renumbered(body.size());
  for (step_number index = 0; index < body.size(); ++index) {
    if (!is_needed[index]) continue;
    renumbered[index] = kept.size();
    for (step_number& operand : kept.emplace_back(body[index]).in) operand = renumbered[operand];
  }
  return kept;
}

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

step_number body_builder::load(buffer_place place) { return steps_.insert({step_kind::load, 0, {}, place}); }

void body_builder::store(step_number from, std::size_t buffer) {
  steps_.insert({step_kind::store, 0, {from}, {buffer}});
}

step_number body_builder::slide(step_number here, step_number next, std::size_t bits) {
  const step_number low_bits = steps_.insert({step_kind::shift_right, static_cast<std::uint8_t>(bits), {here}});
  const step_number high_bits =
      steps_.insert({step_kind::shift_left, static_cast<std::uint8_t>(word_bits - bits), {next}});
  return logic(operand_tables[0] | operand_tables[1], {low_bits, high_bits});
}

step_number body_builder::apply(operation what, std::size_t parameter, const std::vector<step_number>& in) {
  const auto [a, b, c] = operand_tables;
  switch (what) {
    case operation::fill: return logic(parameter != 0 ? ~0 : 0, {});
    case operation::negate: return logic(a ^ b, {in[0], logic(~0, {})});
    case operation::both: return logic(a & b, in);
    case operation::either: return logic(a | b, in);
    case operation::unless: return logic(a & ~b, in);
    case operation::select: return choose(in[0], in[1], in[2]);
    case operation::full_add:
      return is_ternary_ ? logic(a ^ b ^ c, in) : logic(a ^ b, {logic(a ^ b, {in[0], in[1]}), in[2]});
    case operation::carry:
      if (in.size() == 2) return logic(a & b, in);
      return is_ternary_ ? logic((a & b) | (b & c) | (a & c), in) : choose(logic(a ^ b, {in[0], in[1]}), in[2], in[0]);
    default: return logic(a ^ b, in);
  }
}

fused_loop body_builder::finish() && {
  fused_loop body = std::move(steps_).take();
  if (is_ternary_) merge_into_ternary_steps(body);
  return needed_steps(body);
}

step_number body_builder::logic(int table, std::vector<step_number> in) {
  return steps_.insert({step_kind::logic, static_cast<std::uint8_t>(table), std::move(in)});
}

step_number body_builder::choose(step_number which, step_number yes, step_number no) {
  const auto [a, b, c] = operand_tables;
  if (is_ternary_) return logic((a & b) | (~a & c), {which, yes, no});
  return logic(a ^ b, {no, logic(a & b, {which, logic(a ^ b, {yes, no})})});
}

}  // namespace topolife::detail
