// Every cell goes down every branch at once. Each distinct question is answered for the whole plane, and each node of
// the tree becomes a choice among its branches by the digits of that answer.
#include "circuit/tree_circuit.hpp"

#include "circuit/rule_circuit.hpp"
#include "circuit/stencil_circuit.hpp"

#include <map>
#include <set>

namespace topolife::detail {
namespace {

class tree_compiler {
  using branch = rule_tree::branch;

 public:
  tree_compiler(circuit& gates, const lattice& grid, const grid_view& view, const rule_table& table, bool marks_unknown)
      : gates_(gates),
        grid_(grid),
        view_(view),
        table_(table),
        tree_(*table.tree),
        marks_unknown_(marks_unknown),
        state_(gates.inputs()),
        degree_(static_cast<std::size_t>(grid.stencil().size(grid.dimensions()))) {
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
    return asked.what == question::kind::count && asked.subject < states() ? std::optional(asked.subject)
                                                                           : std::nullopt;
  }

  /// Where cells in different states count different states, as under a cyclic rule, it is cheaper to compare each
  /// neighbour with whatever its own cell is looking for than to count every state everywhere.
  std::optional<tally> count_for_own_state() {
    constexpr std::size_t most_counted_apart = 3;
    constexpr std::size_t most_neighbours = 32;
    std::set<std::size_t> subjects;
    for (std::size_t self = 0; self < states(); ++self) {
      if (first_subject(self)) subjects.insert(*first_subject(self));
    }
    if (subjects.size() <= most_counted_apart || degree_ > most_neighbours || grid_.stencil().classes() > 1)
      return std::nullopt;
    const std::vector<wire> wanted =
        of_state(state_.size(), [this](std::size_t self) { return first_subject(self).value_or(0); });
    adder matches(gates_, digits_in(degree_));
    for (const any_point& offset : grid_.stencil().offsets(grid_.dimensions())) {
      const tally neighbour = look_at(gates_, view_, looks_, offset);
      wire differs = low;
      for (std::size_t k = 0; k < wanted.size(); ++k)
        differs = gates_.either(differs, gates_.differ(wanted[k], neighbour.digits[k]));
      matches.add(tally::of(gates_.negate(differs)));
    }
    return std::move(matches).total();
  }

  bool is_counted(const question& asked, std::size_t state) const {
    return asked.what == question::kind::live ? table_.group_of[state] != 0 : table_.group_of[state] == asked.subject;
  }

  const tally& answer_to(const question& asked) {
    if (const auto known = answers_.find(asked); known != answers_.end()) return known->second;
    if (asked.what == question::kind::neighbour) {
      return answers_[asked] =
                 look_at(gates_, view_, looks_, grid_.stencil().offsets(grid_.dimensions())[asked.subject]);
    }
    const wire counted = of_state(1, [&](std::size_t state) { return is_counted(asked, state) ? 1U : 0U; }).front();
    return answers_[asked] = count_neighbours(gates_, grid_, view_, counted, digits_in(degree_ + 1));
  }

  /// `excess` is how much more than the true answer the tally holds.
  outcome by_answer(const rule_tree::node& here, const tally& answer, std::size_t excess, std::size_t self) {
    const std::size_t answers = here.asked.what == question::kind::neighbour ? states() : degree_ + 1;
    return by_number(gates_, answer.digits, answers + excess, [&](std::size_t number) {
      if (number < excess) return outcome{};
      return follow(number - excess < here.next.size() ? here.next[number - excess] : branch{}, self);
    });
  }

  outcome follow(const branch& to, std::size_t self) {
    if (to.what == branch::kind::never) return std::nullopt;
    if (to.what != branch::kind::node) {
      std::vector<wire> bits = bits_of(to.value, state_.size());
      if (marks_unknown_) bits.push_back(to.what == branch::kind::unknown ? high : low);
      return bits;
    }
    const rule_tree::node& here = tree_.nodes[to.value];
    const bool counts_self =
        here.asked.what != question::kind::neighbour && grid_.stencil().measure() && is_counted(here.asked, self);
    return by_answer(here, answer_to(here.asked), counts_self ? 1 : 0, self);
  }

  circuit& gates_;
  const lattice& grid_;
  const grid_view& view_;
  const rule_table& table_;
  const rule_tree& tree_;
  bool marks_unknown_;
  std::vector<wire> state_;
  std::size_t degree_;
  tally looks_;  // How each cell looks to its neighbours.
  std::map<question, tally> answers_;
};

}  // namespace

netlist tree_circuit(const lattice& grid, const grid_view& view, std::size_t words, const rule_table& table,
                     bool marks_unknown) {
  circuit gates(words, planes_for(table.states));
  std::vector<wire> next = tree_compiler(gates, grid, view, table, marks_unknown).next_state();
  return std::move(gates).finish(std::move(next));
}

}  // namespace topolife::detail
