// A decision diagram: split on each bit of the cell's state, then on each bit of what it sees, and stop as soon as the
// part of the table that is left has one answer. The circuit shares equal branches.
#include "circuit/rule_circuit.hpp"

#include <algorithm>
#include <functional>
#include <optional>

namespace topolife::detail {
namespace {

outcome branch(circuit& gates, wire which, outcome yes, outcome no) {
  if (!yes || !no) return yes ? yes : no;
  for (std::size_t k = 0; k < yes->size(); ++k) (*yes)[k] = gates.select(which, (*yes)[k], (*no)[k]);
  return yes;
}

outcome by_number_from(circuit& gates, std::span<const wire> digits, std::size_t first, std::size_t end,
                       const std::function<outcome(std::size_t)>& answer) {
  if (first >= end) return std::nullopt;
  if (digits.empty()) return answer(first);
  const std::span<const wire> lower = digits.first(digits.size() - 1);
  outcome no = by_number_from(gates, lower, first, end, answer);
  return branch(gates, digits.back(),
                by_number_from(gates, lower, first + (std::size_t{1} << lower.size()), end, answer), std::move(no));
}

std::vector<wire> function_of_state(circuit& gates, const rule_table& table, std::span<const wire> state,
                                    std::size_t width, const std::function<outcome(std::size_t)>& answer) {
  return by_number(gates, state, static_cast<std::size_t>(table.states), answer).value_or(bits_of(0, width));
}

/// The diagram for cells in one state.
class diagram {
 public:
  using entries = std::span<const rule_table::entry>;

  diagram(circuit& gates, const rule_table& table, const rule_inputs& inputs, std::size_t self)
      : gates_(gates), table_(table), inputs_(inputs), own_group_(inputs.counts_self ? table.group_of[self] : 0) {}

  /// `rest` is the part of the table that the lowest `digits` digits choose among.
  outcome by_digits(entries rest, std::size_t digits) {
    if (digits == 0) return answer(rest.front());
    const tally& seen = inputs_.seen[digits - 1];
    outcome usual = by_bits(rest, digits, seen.digits.size(), 0);
    if (seen.overflow == low) return usual;
    return branch(gates_, seen.overflow, by_digits(rest.last(rest.size() / table_.radix), digits - 1),
                  std::move(usual));
  }

 private:
  outcome answer(rule_table::entry entry) const {
    return entry == rule_table::never ? outcome{} : bits_of(static_cast<std::size_t>(entry), inputs_.state.size());
  }

  /// The highest of `digits` digits is known to be from `first` to just below `first + 2^bits`.
  outcome by_bits(entries rest, std::size_t digits, std::size_t bits, std::int64_t first) {
    const tally& seen = inputs_.seen[digits - 1];
    const std::int64_t own = own_group_ == digits ? 1 : 0;
    const std::int64_t last = std::min(first + (std::int64_t{1} << bits) - 1, seen.most);
    if (last < first || last < own) return std::nullopt;

    const std::size_t stride = rest.size() / table_.radix;
    const auto row = [&](std::int64_t value) {
      return std::min(static_cast<std::size_t>(std::max<std::int64_t>(value - own, 0)), table_.radix - 1);
    };
    const entries left = rest.subspan(row(first) * stride, (row(last) - row(first) + 1) * stride);
    const auto occurs = [](rule_table::entry entry) { return entry != rule_table::never; };
    const auto one = std::ranges::find_if(left, occurs);
    if (one == left.end()) return std::nullopt;
    if (std::none_of(one, left.end(), [&](auto entry) { return occurs(entry) && entry != *one; })) return answer(*one);
    if (bits == 0) return by_digits(left, digits - 1);

    outcome no = by_bits(rest, digits, bits - 1, first);
    outcome yes = by_bits(rest, digits, bits - 1, first + (std::int64_t{1} << (bits - 1)));
    return branch(gates_, seen.digits[bits - 1], std::move(yes), std::move(no));
  }

  circuit& gates_;
  const rule_table& table_;
  const rule_inputs& inputs_;
  std::size_t own_group_;
};

}  // namespace

std::vector<wire> bits_of(std::size_t value, std::size_t width) {
  std::vector<wire> bits(width);
  for (std::size_t k = 0; k < width; ++k) bits[k] = (value >> k & 1) != 0 ? high : low;
  return bits;
}

outcome by_number(circuit& gates, std::span<const wire> digits, std::size_t end,
                  const std::function<outcome(std::size_t)>& answer) {
  return by_number_from(gates, digits, 0, end, answer);
}

std::size_t count_width(const rule_table& table) { return digits_in(table.radix - 1); }

wire is_counted(circuit& gates, const rule_table& table, std::span<const wire> state, const question& asked) {
  const auto answer = [&](std::size_t self) { return bits_of(is_counted(table, asked, self) ? 1 : 0, 1); };
  return function_of_state(gates, table, state, 1, answer).front();
}

tally group_number(circuit& gates, const rule_table& table, std::span<const wire> state) {
  const std::size_t width = planes_for(table.groups + 1);
  const auto answer = [&](std::size_t self) { return bits_of(table.group_of[self], width); };
  return {function_of_state(gates, table, state, width, answer), low, table.groups};
}

std::vector<wire> next_state(circuit& gates, const rule_table& table, const rule_inputs& inputs) {
  const std::span<const rule_table::entry> next = table.next.at(table.next[1].empty() ? 0 : inputs.cell_class);
  return function_of_state(gates, table, inputs.state, inputs.state.size(), [&](std::size_t self) {
    return diagram(gates, table, inputs, self)
        .by_digits(next.subspan(self * table.width(), table.width()), table.digits);
  });
}

}  // namespace topolife::detail
