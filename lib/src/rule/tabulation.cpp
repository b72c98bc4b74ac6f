// Turns a function into a table by calling it. A rule that takes a neighbourhood is first tried once for each set of
// counts, while the neighbourhood notes what it is asked: a pure function that asked only for counts can depend on
// nothing else. Failing that, it is tried on every arrangement around every kind of cell.
#include "rule/tabulation.hpp"

#include "base/message.hpp"
#include "rule/bound_rule.hpp"
#include "rule/representatives.hpp"
#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>
#include <optional>

namespace topolife::detail {
namespace {

constexpr double most_entries = 1 << 20;
constexpr double most_neighbours_shown = 1 << 27;

/// Steps `digits` as an odometer; false once it has gone round.
bool increment(std::vector<std::size_t>& digits, std::size_t radix) {
  for (std::size_t& digit : digits) {
    if (++digit < radix) return true;
    digit = 0;
  }
  return false;
}

std::size_t number_of(const std::vector<std::size_t>& digits, std::size_t radix) {
  return std::accumulate(digits.rbegin(), digits.rend(), std::size_t{0},
                         [radix](std::size_t high, std::size_t digit) { return (high * radix) + digit; });
}

/// Writes an entry; false if it already says something else.
bool agrees(rule_table::entry& entry, any_state result) {
  if (entry == rule_table::never) entry = result;
  return entry == result;
}

class tabulator {
 public:
  explicit tabulator(const bound_rule& rule) : rule_(rule), degree_(highest_degree(*rule.topology())) {
    blank_.states = rule.states();
    for (int state = 1; state < rule.states(); ++state) {
      any_state look = rule.seen_as(static_cast<any_state>(state));
      if (rule.is_counting() && look != 0) look = 1;
      auto group = std::ranges::find(looks_, look);
      if (group == looks_.end()) group = looks_.insert(group, look);
      blank_.group_of[static_cast<std::size_t>(state)] = static_cast<std::uint8_t>(group - looks_.begin());
    }
    if (looks_.size() == 1) looks_.push_back(0);
    blank_.groups = static_cast<int>(looks_.size()) - 1;
  }

  std::size_t groups() const { return looks_.size() - 1; }

  tabulation run() const {
    if (rule_.is_counting()) return found(of_counting_rule());
    const std::optional<std::vector<representative>> representatives = representatives_of(*rule_.topology());
    if (auto table = by_trying_counts(representatives)) return found(std::move(*table));
    if (!representatives || !fits(looks_.size(), degree_)) return {nullptr, "the rule's table would be too large"};
    if (auto table = by_trying_all(*representatives, true)) return found(std::move(*table));
    if (!rule_.topology()->lattice) return {nullptr, "the rule depends on more than the counts of its neighbours"};
    if (!fits(looks_.size(), directions()) || rule_.topology()->lattice->stencil().classes() > 2)
      return {nullptr, "the rule's table would be too large"};
    if (auto table = by_trying_all(*representatives, false)) return found(std::move(*table));
    return {nullptr, "the rule tells a missing neighbour from an empty one"};
  }

 private:
  std::size_t directions() const {
    const lattice& grid = *rule_.topology()->lattice;
    return static_cast<std::size_t>(grid.stencil().size(grid.dimensions()));
  }
  std::size_t states() const { return static_cast<std::size_t>(rule_.states()); }

  surroundings seen_from(const representative& example, std::span<const any_state> shown) const {
    return {.topology = rule_.topology().get(), .cell = &example.cell, .states = shown, .is_example = true};
  }

  double entries(std::size_t radix, std::size_t digits) const {
    return rule_.states() * std::pow(static_cast<double>(radix), static_cast<double>(digits));
  }
  bool fits(std::size_t radix, std::size_t digits) const {
    return entries(radix, digits) <= most_entries &&
           entries(radix, digits) * static_cast<double>(degree_) <= most_neighbours_shown;
  }

  rule_table unfilled(bool by_counts, std::size_t radix, std::size_t digits) const {
    require_memory(entries(radix, digits) * sizeof(rule_table::entry), "the rule's table");
    rule_table table = blank_;
    table.by_counts = by_counts;
    table.radix = radix;
    table.digits = digits;
    table.next[0].assign(static_cast<std::size_t>(std::llround(entries(radix, digits))), rule_table::never);
    return table;
  }

  /// Stops the table at the last count that changes an answer, so that circuits need not count beyond it.
  template <std::invocable<any_state, std::size_t> Answer>
  rule_table of_one_count(const Answer& answer) const {
    std::size_t last_change = 0;
    for (std::size_t self = 0; self < states(); ++self) {
      const auto at_most = answer(static_cast<any_state>(self), degree_);
      std::size_t count = degree_;
      while (count > last_change && answer(static_cast<any_state>(self), count - 1) == at_most) --count;
      last_change = count;
    }
    rule_table table = unfilled(true, last_change + 1, 1);
    for (std::size_t index = 0; index < table.next[0].size(); ++index) {
      table.next[0][index] = answer(static_cast<any_state>(index / table.radix), index % table.radix);
    }
    return table;
  }

  rule_table of_counting_rule() const {
    if (constexpr std::size_t most_counts = 1 << 27; degree_ > most_counts) {
      fail<limit_error>("the rule would have to be tried on each count up to ", degree_,
                        ", which passes the limit of 2^27; use a smaller neighbourhood");
    }
    const std::size_t times = rule_.times_to_ask(entries(degree_ + 1, 1));
    return of_one_count(
        [&](any_state self, std::size_t count) { return rule_.settled_answer(self, static_cast<int>(count), times); });
  }

  tabulation found(rule_table table) const {
    if (table.has_one_count() && table.radix == degree_ + 1) {
      const auto entry = [&](any_state self, std::size_t count) { return table.next[0][(self * table.radix) + count]; };
      table = of_one_count(entry);
    }
    return {std::make_shared<const rule_table>(std::move(table))};
  }

  std::optional<rule_table> by_trying_counts(const std::optional<std::vector<representative>>& representatives) const {
    if (!fits(degree_ + 1, groups()) || (representatives && representatives->empty())) return std::nullopt;
    const bool is_promised = rule_.data().traits && rule_.data().traits->counts_only;
    const representative fullest = representatives ? std::ranges::max(*representatives, {}, &representative::degree)
                                                   : representative{middle_cell(*rule_.topology()->lattice), degree_};
    const bool degrees_vary =
        representatives ? std::ranges::min(*representatives, {}, &representative::degree).degree < fullest.degree
                        : has_open_edge(*rule_.topology()->lattice);
    const std::size_t times = rule_.times_to_ask(entries(degree_ + 1, groups()));

    rule_table table = unfilled(true, degree_ + 1, groups());
    std::vector<std::size_t> counts(groups());
    do {
      if (std::reduce(counts.begin(), counts.end()) > fullest.degree) continue;
      std::vector<any_state> shown;
      for (std::size_t group = 0; group < groups(); ++group)
        shown.insert(shown.end(), counts[group], looks_[group + 1]);
      shown.resize(fullest.degree);
      const surroundings around = seen_from(fullest, shown);
      for (std::size_t self = 0; self < states(); ++self) {
        table.next[0][(self * table.width()) + number_of(counts, table.radix)] =
            rule_.settled_answer(static_cast<any_state>(self), around, times);
      }
      if (!is_promised && (around.was_inspected || (around.was_measured && degrees_vary))) return std::nullopt;
      if (!around.was_measured || !degrees_vary) continue;
      if (!representatives || minds_empty_neighbours(*representatives, around)) return std::nullopt;
    } while (increment(counts, table.radix));
    return table;
  }

  /// A rule that counts its empty neighbours can break its promise where a cell has fewer, as at an edge. `fullest` has
  /// the empty ones last.
  bool minds_empty_neighbours(const std::vector<representative>& representatives, const surroundings& fullest) const {
    for (const representative& example : representatives) {
      if (example.degree == fullest.states.size() || fullest.states[example.degree] != 0) continue;
      const surroundings fewer = seen_from(example, fullest.states.first(example.degree));
      for (std::size_t self = 0; self < states(); ++self) {
        const auto state = static_cast<any_state>(self);
        if (rule_.next(state, fewer) != rule_.next(state, fullest)) return true;
      }
    }
    return false;
  }

  /// Nothing if two trials that share an entry disagree.
  std::optional<rule_table> by_trying_all(const std::vector<representative>& representatives, bool by_counts) const {
    if (by_counts && !fits(degree_ + 1, groups())) return std::nullopt;
    rule_table table = by_counts ? unfilled(true, degree_ + 1, groups()) : unfilled(false, looks_.size(), directions());
    if (!by_counts && std::ranges::count(representatives, 1, &representative::cell_class) > 0)
      table.next[1] = table.next[0];

    const std::size_t times = rule_.times_to_ask(entries(looks_.size(), degree_));
    for (const representative& example : representatives) {
      std::vector<rule_table::entry>& next = table.next.at(by_counts ? 0 : example.cell_class);
      std::vector<std::size_t> arrangement(example.degree);
      std::vector<any_state> shown(example.degree);
      do {
        std::ranges::transform(arrangement, shown.begin(), [this](std::size_t group) { return looks_[group]; });
        const std::size_t seen = number_of(digits_of(table, example, arrangement), table.radix);
        for (std::size_t self = 0; self < states(); ++self) {
          const any_state result = rule_.settled_answer(static_cast<any_state>(self), seen_from(example, shown), times);
          if (!agrees(next[(self * table.width()) + seen], result)) return std::nullopt;
        }
      } while (increment(arrangement, looks_.size()));
    }
    return table;
  }

  static std::vector<std::size_t> digits_of(const rule_table& table, const representative& example,
                                            const std::vector<std::size_t>& arrangement) {
    std::vector<std::size_t> digits(table.digits);
    for (std::size_t neighbour = 0; neighbour < arrangement.size(); ++neighbour) {
      if (!table.by_counts) {
        digits[example.directions[neighbour]] = arrangement[neighbour];
      } else if (arrangement[neighbour] != 0) {
        ++digits[arrangement[neighbour] - 1];
      }
    }
    return digits;
  }

  const bound_rule& rule_;
  std::size_t degree_;
  std::vector<any_state> looks_{0};  // A state of each group, as the rule is shown it.
  rule_table blank_;
};

tabulation table_or_tree(const bound_rule& rule) {
  // A table that counts many groups is large, and so is its circuit. Such a rule seldom asks about them all at once.
  constexpr std::size_t few_groups = 2;
  if (rule.data().is_timed || !rule.data().tests.empty()) {
    tree_learner learner(rule);
    if (learner.complete()) return {table_of(learner.tree(), rule, rule.states())};
    return {nullptr, "the rule asks more than a tree can hold"};
  }
  const tabulator by_table(rule);
  tabulation found = by_table.groups() <= few_groups ? by_table.run() : tabulation{};
  if (found.table) return found;
  if (tree_learner learner(rule); learner.complete()) return {table_of(learner.tree(), rule, rule.states())};
  return found.obstacle.empty() ? by_table.run() : found;
}

/// For a rule that is made afresh at each turn of a loop.
class last_named_table {
 public:
  tabulation of(const bound_rule& rule) {
    const std::scoped_lock lock(mutex_);
    if (name_ != rule.data().name) {
      found_ = table_or_tree(rule);
      name_ = rule.data().name;
    }
    return found_;
  }

 private:
  std::mutex mutex_;
  std::string name_;
  tabulation found_;
};

}  // namespace

tabulation tabulate(const bound_rule& rule) {
  if (rule.data().is_positional) return {nullptr, "the rule looks at the cell's position"};
  if (!rule.data().traits) return {nullptr, "the rule does not declare how many states it has"};
  if (rule.data().diagram) {
    const auto table = std::make_shared<rule_table>();
    table->states = rule.states();
    table->diagram = rule.data().diagram;
    return {table};
  }
  try {
    if (!rule.data().is_defined_by_name) return table_or_tree(rule);
    return rule.topology()->cache->get<last_named_table>([] { return std::make_shared<last_named_table>(); })->of(rule);
  } catch (const surroundings::unknown_cell&) {
    return {nullptr, "the rule looks in a direction, and the topology is not a lattice"};
  }
}

table_ptr table_of(rule_tree tree, const bound_rule& rule, int states) {
  const auto table = std::make_shared<rule_table>();
  table->states = states;
  for (std::size_t state = 0; state < table->group_of.size(); ++state)
    table->group_of[state] = rule.seen_as(static_cast<any_state>(state));
  table->tree = std::move(tree);
  table->tests = rule.data().tests;
  return table;
}

}  // namespace topolife::detail
