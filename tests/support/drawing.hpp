#pragma once

#include "support/checks.hpp"

#include <topolife/testing.hpp>

// Random values, for use inside a property.

template <std::integral Integer>
Integer any_from(Integer first, Integer last) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<Integer>(first, last + 1));
}

inline bool one_in(int chances) { return any_from(1, chances) == chances; }

/// Half the cells are empty, and the rest have any other state.
inline auto draw_states(int states) {
  const soup coin(0.5, any_from<std::uint64_t>(0, 1'000'000));
  return [=](const any_cell& cell) {
    const auto others = static_cast<unsigned>(states - 1);
    return static_cast<any_state>(coin(cell) ? 1 + (std::hash<any_cell>{}(cell) % 997 % others) : 0);
  };
}
