#pragma once

#include "circuit/tally.hpp"
#include "rule/tabulation.hpp"

#include <span>
#include <vector>

// A rule is a table, and a table is a circuit.
namespace topolife::detail {

/// The bits of a number at each cell; nothing for a case that cannot occur, which a circuit may answer as it likes.
using outcome = std::optional<std::vector<wire>>;

std::vector<wire> bits_of(std::size_t value, std::size_t width);

/// `answer(n)` wherever `digits`, from the lowest, spell n. That is always below `end`.
outcome by_number(circuit& gates, std::span<const wire> digits, std::size_t end,
                  const std::function<outcome(std::size_t)>& answer);

/// How many digits of a count the rule can tell apart.
std::size_t count_width(const rule_table& table);

/// Whether each cell adds to a count.
wire is_counted(circuit& gates, const rule_table& table, std::span<const wire> state, const question& asked);

inline question count_of_group(int group) { return {question::kind::count, static_cast<std::size_t>(group)}; }

/// The number of each cell's group.
tally group_number(circuit& gates, const rule_table& table, std::span<const wire> state);

struct rule_inputs {
  std::span<const wire> state;
  /// One for each of the table's digits.
  std::span<const tally> seen;
  /// The counts take in the cell itself, as sums along axes do.
  bool counts_self = false;
  std::size_t cell_class = 0;
};

/// The planes of each cell's next state.
std::vector<wire> next_state(circuit& gates, const rule_table& table, const rule_inputs& inputs);

}  // namespace topolife::detail
