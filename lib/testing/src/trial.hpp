#pragma once

#include <topolife/testing/properties.hpp>

#include <span>

// One case of a ready property. Its worlds have their types erased, and need not be of bytes.
namespace topolife::detail {

/// How many cells near the origin stand for a world that has no end.
inline constexpr std::size_t cells_compared = 200;

/// One of two ways to reach a world.
struct outcome_of {
  std::string way;
  world_data world;
};

struct trial {
  const testing::trial_options& options;
  const tested_type& type;
  world_data start;
  any_rule rule;
  int steps;

  world_data evolved(const world_data& w, int by, engine which = engine::automatic) const;
  std::vector<any_value> states_of(const world_data& w, std::span<const any_cell> cells) const;

  /// By the user's comparison, or else to within the tolerance.
  bool are_same(const any_value& one, const any_value& other) const;

  /// Empty if there is none.
  std::string difference(const outcome_of& one, const outcome_of& other) const;
};

/// Checks random worlds and rules. `problem_with` gives an empty string where the property holds.
testing::verdict for_all_trials(const any_space& where, const testing::trial_options& options,
                                const std::function<std::string(const trial&)>& problem_with);

/// One of the options' values, or 1 if they give none.
any_value draw_state(const trial& t);

}  // namespace topolife::detail
