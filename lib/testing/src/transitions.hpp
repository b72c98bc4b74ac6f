#pragma once

#include <topolife/rule.hpp>

#include <vector>

namespace topolife::detail {

/// A cell in the state `from` goes to `to` if between `fewest` and `most` of its neighbours are in the state `counted`.
struct transition {
  any_state from = 0;
  any_state to = 0;
  any_state counted = 1;
  int fewest = 0;
  int most = 0;
  int percent = 100;  // Its chance.

  friend bool operator==(const transition&, const transition&) = default;
};

/// The first transition that applies is taken. With none, the cell stays as it is. Without a seed, chances are ignored.
any_rule rule_of_transitions(int states, std::vector<transition> list, std::optional<std::uint64_t> seed);

}  // namespace topolife::detail
