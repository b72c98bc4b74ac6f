#pragma once

#include <topolife/rule.hpp>

#include <cstdint>
#include <string>

// Two well-known rules with more states, numbered as in Golly. They are written as any user's rule would be.
namespace topolife::rules {

enum class wire_state : std::uint8_t { empty, head, tail, copper };

/// A cell that has been alive leaves a trail. Marks survive their cells, and a boundary kills what touches it.
enum class history_state : std::uint8_t { empty, alive, trail, marked_alive, marked_dead, start_alive, boundary };

}  // namespace topolife::rules

namespace topolife::detail {

struct wireworld_rule {
  using state = rules::wire_state;

  constexpr state operator()(state self, int heads) const {
    if (self == state::head) return state::tail;
    if (self == state::tail) return state::copper;
    return self == state::copper && (heads == 1 || heads == 2) ? state::head : self;
  }
  static rule_traits traits() { return {.states = 4, .counts_only = true, .seen_as = {0, 1}}; }
  static std::string name() { return "WireWorld"; }
};

struct life_history_rule {
  using state = rules::history_state;

  state operator()(state self, const neighbourhood<state>& around) const {
    const int live = around.count(state::alive) + around.count(state::marked_alive) + around.count(state::start_alive);
    const bool stays = (live == 2 || live == 3) && around.count(state::boundary) == 0;
    switch (self) {
      case state::empty:
      case state::trail: return live == 3 ? state::alive : self;
      case state::marked_dead: return live == 3 ? state::marked_alive : self;
      case state::alive: return stays ? self : state::trail;
      case state::marked_alive:
      case state::start_alive: return stays ? self : state::marked_dead;
      case state::boundary: break;
    }
    return self;
  }
  static rule_traits traits() { return {.states = 7, .counts_only = true, .seen_as = {0, 1, 0, 1, 0, 1, 6}}; }
  static std::string name() { return "LifeHistory"; }
};

template <>
inline constexpr bool is_fixed_rule<wireworld_rule> = true;
template <>
inline constexpr bool is_fixed_rule<life_history_rule> = true;

}  // namespace topolife::detail

namespace topolife::rules {

inline constexpr detail::wireworld_rule wireworld;
inline constexpr detail::life_history_rule life_history;

}  // namespace topolife::rules
