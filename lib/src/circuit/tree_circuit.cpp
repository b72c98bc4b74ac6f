// Every cell goes down every branch at once. Each distinct question is answered for the whole plane, and each node of
// the tree becomes a choice among its branches by the digits of that answer.

#include "circuit/tree_circuit.hpp"

#include "circuit/rule_circuit.hpp"

#include <map>
#include <set>

namespace topolife::detail {
namespace {

class tree_compiler {
  using branch = rule_tree::branch;
  using kind = question::kind;

 public:
  tree_compiler(circuit& gates, const neighbour_wires& around, const rule_table& table)
      : gates_(gates), around_(around), table_(table), tree_(*table.tree), state_(gates.inputs()) {
    looks_.digits = of_state(state_.size(), [this](std::size_t self) { return table_.group_of[self]; });
  }

  std::vector<wire> next_state() {
    const std::optional<tally> first_count = count_for_own_state();
    const auto from_root = [&](std::size_t self) {
      const branch root = self < tree_.roots.size() ? tree_.roots[self] : branch{};
      return first_count && first_subject(self) ? by_answer(tree_.nodes[root.value], *first_count, 0, self)
                                                : follow(root, self);
    };
    return by_number(gates_, state_, states(), from_root).value();
  }

 private:
  std::size_t states() const { return static_cast<std::size_t>(table_.states); }

  std::vector<wire> of_state(std::size_t width, const std::function<std::size_t(std::size_t)>& value) {
    return by_number(gates_, state_, states(), [&](std::size_t self) { return bits_of(value(self), width); }).value();
  }

  /// The state that a cell counts first, if it starts by counting one.
  std::optional<std::size_t> first_subject(std::size_t self) const {
    if (self >= tree_.roots.size() || tree_.roots[self].what != branch::kind::node) return std::nullopt;
    const question& asked = tree_.nodes[tree_.roots[self].value].asked;
    return asked.what == kind::count && asked.subject < states() ? std::optional(asked.subject) : std::nullopt;
  }

  /// Where cells in different states count different states, as under a cyclic rule, it is cheaper to compare each
  /// neighbour with whatever its own cell is looking for than to count every state everywhere.
  std::optional<tally> count_for_own_state() {
    constexpr std::size_t most_counted_apart = 3;
    constexpr std::size_t most_places = 32;
    std::set<std::size_t> subjects;
    for (std::size_t self = 0; self < states(); ++self) {
      if (first_subject(self)) subjects.insert(*first_subject(self));
    }
    if (subjects.size() <= most_counted_apart || !around_.can_look() || around_.places() > most_places)
      return std::nullopt;

    const std::vector<wire> wanted =
        of_state(state_.size(), [this](std::size_t self) { return first_subject(self).value_or(0); });
    adder matches(gates_, digits_in(around_.places()));
    for (std::size_t place = 0; place < around_.places(); ++place) {
      // A neighbour that is missing looks empty, but is not counted as that.
      wire differs = subjects.contains(0) ? gates_.negate(around_.look(gates_, around_.presence(gates_), place)) : low;
      for (std::size_t k = 0; k < wanted.size(); ++k)
        differs = gates_.either(differs, gates_.differ(wanted[k], around_.look(gates_, looks_.digits[k], place)));
      matches.add(tally::of(gates_.negate(differs)));
    }
    return std::move(matches).total();
  }

  static bool is_count(const question& asked) { return asked.what == kind::count || asked.what == kind::live; }

  tally ask(const question& asked) {
    if (asked.what == kind::degree) return around_.degree(gates_);
    if (asked.what == kind::neighbour)
      return looks_.mapped([&](wire digit) { return around_.look(gates_, digit, asked.subject); });
    if (!is_count(asked)) return {gates_.told(asked, digits_in(possible_answers(asked) - 1))};

    wire counted = is_counted(gates_, table_, state_, asked);
    if (is_counted(table_, asked, 0)) counted = gates_.both(counted, around_.presence(gates_));
    return around_.count(gates_, asked, counted);
  }

  const tally& tally_for(const question& asked) {
    const auto known = answers_.find(asked);
    return known != answers_.end() ? known->second : answers_[asked] = ask(asked);
  }

  std::size_t possible_answers(const question& asked) const {
    return answers_to(asked, states(), around_.classes(), around_.highest_degree());
  }

  /// `excess` is how much more than the true answer the tally holds.
  outcome by_answer(const rule_tree::node& here, const tally& answer, std::size_t excess, std::size_t self) {
    return by_number(gates_, answer.digits, possible_answers(here.asked) + excess, [&](std::size_t number) {
      if (number < excess) return outcome{};
      return follow(number - excess < here.next.size() ? here.next[number - excess] : branch{}, self);
    });
  }

  outcome follow(const branch& to, std::size_t self) {
    switch (to.what) {
      case branch::kind::never: return std::nullopt;
      case branch::kind::unknown: return bits_of(states() - 1, state_.size());
      case branch::kind::result: return bits_of(to.value, state_.size());
      case branch::kind::node: break;
    }
    const rule_tree::node& here = tree_.nodes[to.value];
    const bool takes_in_self =
        is_count(here.asked) ? is_counted(table_, here.asked, self) : here.asked.what == kind::degree;
    return by_answer(here, tally_for(here.asked), takes_in_self && around_.counts_self() ? 1 : 0, self);
  }

  circuit& gates_;
  const neighbour_wires& around_;
  const rule_table& table_;
  const rule_tree& tree_;
  std::vector<wire> state_;
  tally looks_;  // How each cell looks to its neighbours.
  std::map<question, tally> answers_;
};

}  // namespace

netlist tree_circuit(const neighbour_wires& around, std::size_t words, const rule_table& table) {
  circuit gates(words, planes_for(table.states));
  std::vector<wire> next = tree_compiler(gates, around, table).next_state();
  return std::move(gates).finish(std::move(next));
}

}  // namespace topolife::detail
