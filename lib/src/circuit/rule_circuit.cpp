// Every cell goes down every branch of a decision graph at once. Each question is answered for the whole plane, as a
// binary number at each cell, and each node becomes a choice among its branches by those digits, from the highest. The
// choosing stops as soon as the branches that are left are all one, and the circuit shares equal gates.

#include "circuit/rule_circuit.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <unordered_map>
#include <utility>

namespace topolife::detail {
namespace {

using link = decision_graph::link;
using kind = question::kind;

std::vector<wire> bits_of(std::size_t value, std::size_t width) {
  std::vector<wire> bits(width);
  for (std::size_t k = 0; k < width; ++k) bits[k] = (value >> k & 1) != 0 ? high : low;
  return bits;
}

outcome either_by(circuit& gates, wire which, outcome yes, outcome no) {
  if (!yes || !no) return yes ? yes : no;
  for (std::size_t k = 0; k < yes->size(); ++k) (*yes)[k] = gates.select(which, (*yes)[k], (*no)[k]);
  return yes;
}

/// Numbers from `first` to just before `end`.
struct answer_range {
  std::size_t first;
  std::size_t end;
};

/// The number is in `range`, which the lowest `digits` tell apart. `is_one_case` says when they need not.
outcome by_digits(circuit& gates, std::span<const wire> digits, answer_range range,
                  const std::function<outcome(std::size_t)>& answer,
                  const std::function<bool(answer_range)>& is_one_case) {
  if (range.first >= range.end) return std::nullopt;
  if (digits.empty() || (is_one_case && is_one_case(range))) return answer(range.first);
  const std::span<const wire> lower = digits.first(digits.size() - 1);
  const std::size_t middle = range.first + (std::size_t{1} << lower.size());
  outcome no = by_digits(gates, lower, {range.first, std::min(middle, range.end)}, answer, is_one_case);
  outcome yes = by_digits(gates, lower, {middle, range.end}, answer, is_one_case);
  return either_by(gates, digits.back(), std::move(yes), std::move(no));
}

std::vector<wire> function_of_state(circuit& gates, const decision_graph& graph, std::span<const wire> state,
                                    std::size_t width, const std::function<std::size_t(std::size_t)>& value) {
  const auto answer = [&](std::size_t self) { return bits_of(value(self), width); };
  return by_number(gates, state, static_cast<std::size_t>(graph.states), answer).value();
}

class compiler {
 public:
  compiler(circuit& gates, const neighbour_wires& around, const decision_graph& graph)
      : gates_(gates), around_(around), graph_(graph), state_(gates.inputs()), answers_(graph.questions.size()) {
    state_.resize(planes_for(graph.states));
    counts_self_ = around.counts_self() && std::ranges::any_of(graph.questions, is_sum);
  }

  std::vector<wire> next_state() {
    own_count_ = count_for_own_state();
    return follow(graph_.root, 0).value_or(bits_of(0, state_.size()));
  }

 private:
  static bool is_sum(const question& asked) { return asked.is_count() || asked.what == kind::degree; }

  /// How each cell looks to its neighbours.
  tally own_look() {
    const any_state most = std::ranges::max(graph_.look_of);
    const auto look = [this](std::size_t self) { return graph_.look_of[self]; };
    const auto is_as_it_is = [&look](int self) { return look(static_cast<std::size_t>(self)) == self; };
    if (std::ranges::all_of(std::views::iota(0, graph_.states), is_as_it_is)) return {state_, low, most};
    if (!look_) look_ = {function_of_state(gates_, graph_, state_, digits_in(most), look), low, most};
    return *look_;
  }

  /// The node at which a cell in this state starts by counting a look, if it does.
  std::optional<link> first_count(std::size_t self) const {
    if (!decision_graph::is_node(graph_.root) || graph_.asked_at(graph_.root).what != kind::own_state)
      return std::nullopt;
    const link next = graph_.branch(graph_.root, std::min(self, graph_.branches_of(graph_.root).size() - 1));
    const bool counts = decision_graph::is_node(next) && graph_.asked_at(next).what == kind::count &&
                        graph_.asked_at(next).subject <= std::ranges::max(graph_.look_of);
    return counts ? std::optional(next) : std::nullopt;
  }

  /// Where cells in different states count different looks, as under a cyclic rule, it is cheaper to compare each
  /// neighbour with whatever its own cell is looking for than to count every look everywhere.
  std::optional<tally> count_for_own_state() {
    constexpr std::size_t most_counted_apart = 3;
    constexpr std::size_t most_places = 32;
    const auto subject = [this](std::size_t self) {
      return first_count(self) ? graph_.asked_at(*first_count(self)).subject : 0;
    };
    std::set<std::size_t> subjects;
    for (std::size_t self = 0; std::cmp_less(self, graph_.states); ++self) {
      if (first_count(self)) subjects.insert(subject(self));
    }
    if (subjects.size() <= most_counted_apart || around_.places() == 0 || around_.places() > most_places)
      return std::nullopt;

    const std::vector<wire> look = own_look().digits;
    const std::vector<wire> wanted = function_of_state(gates_, graph_, state_, look.size(), subject);
    adder matches(gates_, digits_in(around_.places()));
    for (std::size_t place = 0; place < around_.places(); ++place) {
      // A neighbour that is missing looks empty, but is not counted as that.
      wire differs = subjects.contains(0) ? gates_.negate(around_.look(gates_, around_.presence(gates_), place)) : low;
      for (std::size_t k = 0; k < wanted.size(); ++k)
        differs = gates_.either(differs, gates_.differ(wanted[k], around_.look(gates_, look[k], place)));
      matches.add(tally::of(gates_.negate(differs)));
    }
    return std::move(matches).total();
  }

  tally ask(const question& asked, std::size_t most_branches) {
    const std::size_t width = digits_in(most_branches - 1);
    switch (asked.what) {
      case kind::own_state: return {state_, low, graph_.states - 1};
      case kind::neighbour:
        return own_look().mapped([&](wire digit) { return around_.look(gates_, digit, asked.subject); });
      case kind::cell_class: return tally::told(gates_, asked, around_.classes() - 1);
      case kind::phase: return tally::told(gates_, asked, asked.subject - 1);
      case kind::degree: return around_.count(gates_, asked, around_.presence(gates_), width);
      case kind::count:
      case kind::live: {
        const wire counted = is_counted(gates_, graph_, state_, asked);
        const bool counts_empty = graph_.counts(asked, 0);
        return around_.count(gates_, asked, counts_empty ? gates_.both(counted, around_.presence(gates_)) : counted,
                             width);
      }
      default: return tally::told(gates_, asked, 1);
    }
  }

  /// `excess` is how much more than the true answer the tally holds.
  outcome choose(link node, const tally& answer, std::size_t excess, std::size_t self) {
    const std::span<const link> branches = graph_.branches_of(node);
    const bool is_own_state = graph_.asked_at(node).what == kind::own_state;
    const auto place_of = [&](std::size_t number) { return std::min(number - excess, branches.size() - 1); };
    const auto by_answer = [&](std::size_t number) -> outcome {
      if (number < excess) return std::nullopt;
      const link next = branches[place_of(number)];
      if (is_own_state && own_count_ && first_count(number)) return choose(next, *own_count_, 0, number);
      return follow(next, is_own_state ? number : self);
    };
    const auto is_one_case = [&](answer_range range) {
      if (is_own_state || range.first < excess) return false;
      const auto left = branches.first(place_of(range.end - 1) + 1).subspan(place_of(range.first));
      return std::ranges::adjacent_find(left, std::not_equal_to{}) == left.end();
    };
    const std::size_t end = std::min(static_cast<std::size_t>(answer.most) + 1, std::size_t{1} << answer.digits.size());
    outcome usual = by_digits(gates_, answer.digits, {0, end}, by_answer, is_one_case);
    if (answer.overflow == low) return usual;
    return either_by(gates_, answer.overflow, follow(branches.back(), self), std::move(usual));
  }

  /// `self` is the cell's own state, once that has been asked.
  outcome follow(link to, std::size_t self) {
    if (to == decision_graph::never) return std::nullopt;
    if (!decision_graph::is_node(to)) return bits_of(graph_.state_at(to), state_.size());
    const std::uint64_t key = (std::uint64_t{to} * max_states) + (counts_self_ ? graph_.look_of[self] : 0);
    if (const auto known = made_.find(key); known != made_.end()) return known->second;

    const question& asked = graph_.asked_at(to);
    const std::size_t number = graph_.question_number(to);
    if (!answers_[number]) answers_[number] = ask(asked, graph_.most_branches[number]);
    const bool takes_in_self =
        counts_self_ && (asked.what == kind::degree || (asked.is_count() && graph_.counts(asked, self)));
    outcome next = choose(to, *answers_[number], takes_in_self ? 1 : 0, self);
    return made_[key] = std::move(next);
  }

  circuit& gates_;
  const neighbour_wires& around_;
  const decision_graph& graph_;
  std::vector<wire> state_;
  bool counts_self_;
  std::optional<tally> look_;
  std::optional<tally> own_count_;
  std::vector<std::optional<tally>> answers_;        // To each question.
  std::unordered_map<std::uint64_t, outcome> made_;  // For each node and, if counts take in the cell, its look.
};

}  // namespace

outcome by_number(circuit& gates, std::span<const wire> digits, std::size_t end,
                  const std::function<outcome(std::size_t)>& answer) {
  return by_digits(gates, digits, {0, end}, answer, nullptr);
}

wire is_counted(circuit& gates, const decision_graph& graph, std::span<const wire> state, const question& asked) {
  return function_of_state(gates, graph, state, 1, [&](std::size_t self) { return graph.counts(asked, self); }).front();
}

tally neighbour_wires::count(circuit& gates, const question& /*asked*/, wire counted, std::size_t width) const {
  adder neighbours(gates, width);
  for (std::size_t place = 0; place < places(); ++place) neighbours.add(tally::of(look(gates, counted, place)));
  return std::move(neighbours).total();
}

netlist rule_circuit(circuit gates, const neighbour_wires& around, const decision_graph& graph) {
  std::vector<wire> next = compiler(gates, around, graph).next_state();
  return std::move(gates).finish(std::move(next));
}

}  // namespace topolife::detail
