#pragma once

#include <topolife/rule.hpp>

#include <bitset>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace topolife::rules {

/// A rule of the plane that has an answer for each arrangement of a cell and its neighbours.
class map_rule {
 public:
  /// Which of NW N NE W C E SW S SE it reads: all, all but NE and SW, or N W C E S.
  enum class shape : std::uint8_t { moore, hexagonal, von_neumann };

  /// `lives` is asked once about each arrangement: a number with a bit for each cell that is read, in that order from
  /// the highest. With more than two states, cells decay as in `decaying`.
  map_rule(shape cells, const std::function<bool(unsigned)>& lives, int states = 2);

  shape cells() const { return cells_; }
  bool lives(unsigned arrangement) const { return table_.test(arrangement); }

  /// Throws unless the topology is a plane with those neighbours.
  any_rule on(const any_space& where) const;
  rule_traits traits() const { return {.states = states_, .seen_as = {0, 1}}; }

  /// In Hensel's notation if the rule is isotropic, and otherwise "MAP" and its table in base 64.
  std::string name() const;

  friend bool operator==(const map_rule&, const map_rule&) = default;

 private:
  shape cells_;
  std::bitset<512> table_;
  int states_;
};

/// The isotropic rule with these lists in Hensel's notation: `isotropic("3", "2-i34q")` is B3/S2-i34q.
map_rule isotropic(std::string_view born, std::string_view stay, int states = 2);

}  // namespace topolife::rules

template <>
inline constexpr bool topolife::detail::is_fixed_rule<topolife::rules::map_rule> = true;
