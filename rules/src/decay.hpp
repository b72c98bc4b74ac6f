#pragma once

#include <topolife/state.hpp>

#include "base/text/message.hpp"

// What every family has in common when it is given more than two states.
namespace topolife::detail {

inline int checked_states(int states) {
  if (states < 2 || states > max_states) fail("a rule has from 2 to 256 states, not ", states);
  return states;
}

/// `would_live` is what the two-state rule says of a cell that is alive just if `self` is 1.
constexpr any_state decayed(any_state self, bool would_live, int states) {
  if (self <= 1 && would_live) return 1;
  return self == 0 ? 0 : static_cast<any_state>((self + 1) % states);
}

}  // namespace topolife::detail
