#include "circuit/circuit.hpp"

#include "base/arithmetic.hpp"
#include "base/threads/interruption.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace topolife::detail {

circuit::circuit(std::size_t words, std::size_t inputs) : words_(words), inputs_(inputs) {
  make({operation::fill, {}, 0});  // low
  make({operation::fill, {}, 1});  // high
}

wire circuit::make(const gate& wanted) {
  assert(std::ranges::all_of(wanted.operands(), [this](wire from) { return from.gate < gates_.size(); }));
  heed_interruption();
  return {gates_.insert(wanted)};
}

std::vector<wire> circuit::inputs() {
  std::vector<wire> wires;
  wires.reserve(inputs_);
  for (std::size_t k = 0; k < inputs_; ++k) wires.push_back(make({operation::input, {}, k}));
  return wires;
}

wire circuit::constant(const std::array<std::int64_t, 3>& key, const std::function<plane()>& make_plane) {
  if (const auto known = known_constants_.find(key); known != known_constants_.end()) return known->second;
  extras_.emplace_back(make_plane());
  return known_constants_[key] = make({operation::input, {}, inputs_ + extras_.size() - 1});
}

std::vector<wire> circuit::told(const question& asked, std::size_t digits) {
  std::vector<wire> wires;
  for (side_input wanted{asked}; wanted.digit < digits; ++wanted.digit) {
    const auto is_wanted = [&wanted](const extra_plane& extra) {
      return std::holds_alternative<side_input>(extra) && std::get<side_input>(extra) == wanted;
    };
    const auto number = static_cast<std::size_t>(std::ranges::find_if(extras_, is_wanted) - extras_.begin());
    if (number == extras_.size()) extras_.emplace_back(wanted);
    wires.push_back(make({operation::input, {}, inputs_ + number}));
  }
  return wires;
}

wire circuit::moved(wire from, std::int64_t bits) {
  if (from == low || from == high) return from;
  from.offset += floor_div(bits, word_bits);
  const auto rest = static_cast<std::size_t>(floor_mod(bits, word_bits));
  return rest == 0 ? from : make({operation::slide, {from}, rest});
}

wire circuit::as_if(wire from, std::span<const wire> others) {
  gate copy = gates_[from.gate];
  if (copy.what == operation::input) return copy.parameter < others.size() ? others[copy.parameter] : from;
  for (std::size_t k = 0; k < copy.operands().size(); ++k) copy.in[k] = as_if(copy.in[k], others);
  return make(copy);
}

bool circuit::is_negation(wire a, wire of) const {
  return a.offset == 0 && gates_[a.gate].what == operation::negate && gates_[a.gate].in[0] == of;
}

wire circuit::negate(wire a) {
  if (a == low) return high;
  if (a == high) return low;
  const wire inner = gates_[a.gate].in[0];
  return is_negation(a, inner) ? inner : make({operation::negate, {a}});
}

wire circuit::both(wire a, wire b) {
  if (b < a) std::swap(a, b);
  if (a == low || a == b) return a;
  if (a == high) return b;
  if (const wire inner = gates_[a.gate].in[0]; is_negation(a, inner)) return unless(b, inner);
  if (const wire inner = gates_[b.gate].in[0]; is_negation(b, inner)) return unless(a, inner);
  return make({operation::both, {a, b}});
}

wire circuit::either(wire a, wire b) {
  if (b < a) std::swap(a, b);
  if (a == high || a == b) return a;
  return a == low ? b : make({operation::either, {a, b}});
}

wire circuit::differ(wire a, wire b) {
  if (b < a) std::swap(a, b);
  if (a == b) return low;
  if (a == high) return negate(b);
  return a == low ? b : make({operation::differ, {a, b}});
}

wire circuit::unless(wire a, wire b) {
  if (a == low || b == high || a == b) return low;
  if (a == high) return negate(b);
  return b == low ? a : make({operation::unless, {a, b}});
}

wire circuit::select(wire which, wire yes, wire no) {
  if (which == high || yes == no) return yes;
  if (which == low) return no;
  if (no == low) return both(which, yes);
  if (yes == low) return unless(no, which);
  if (yes == high) return either(which, no);
  if (is_negation(yes, no) || is_negation(no, yes)) return differ(which, no);
  return make({operation::select, {which, yes, no}});
}

circuit::sum circuit::add(wire a, wire b, wire c) {
  std::array in{a, b, c};
  std::ranges::sort(in, std::greater{});
  if (in[1] == low) return {in[0], low};
  const wire ones = make({in[2] == low ? operation::half_add : operation::full_add, in});
  return {ones, make({operation::carry, {ones}})};
}

netlist circuit::finish(std::vector<wire> outputs) && {
  return {std::move(gates_).take(), std::move(outputs), inputs_, std::move(extras_), words_};
}

}  // namespace topolife::detail
