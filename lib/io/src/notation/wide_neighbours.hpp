#pragma once

#include <topolife/rules/life_like.hpp>
#include <topolife/stencil.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The neighbourhoods of Golly's HROT rules that are not balls. As stencils they are named "hrot:RADIUS,SHAPE", where
// the shape is what follows the N in a rule string.
namespace topolife::detail {

struct weighted_offset {
  point<2> offset;
  int weight;
};

struct wide_neighbourhood {
  int radius;
  /// As it is spelt, in capitals.
  std::string shape;
  /// Those of an even cell. None has a weight of zero, and the cell itself may be among them.
  std::vector<weighted_offset> cells{};
  /// An odd cell's are upside down.
  bool is_triangular = false;
  /// For each state. If there are none, only state 1 counts.
  std::vector<int> state_weights{};

  /// Throws if the rule has a count above the highest total that a cell can see.
  void require_counts_in_reach(const rules::life_like& rule) const;

  /// With `is_shifted`, the cells whose coordinates have an odd sum are the even ones.
  stencil as_stencil(bool is_shifted = false) const;
};

/// `shape` is in lower case.
wide_neighbourhood read_wide_neighbourhood(int radius, std::string_view shape);

/// The stencil of that name, less its "hrot:".
stencil read_wide_stencil(std::string_view argument);

/// The neighbourhood that a stencil was made from, if it was made from one.
std::optional<wide_neighbourhood> wide_neighbourhood_of(const stencil& neighbours);

/// "R2,C2,S2-5,B3-4,N+".
std::string spell_wide_rule(const wide_neighbourhood& around, const rules::life_like& rule, int states);

/// For a neighbourhood that has weights for the states, on its own stencil.
any_rule rule_weighing_states(const wide_neighbourhood& around, const rules::life_like& rule, int states);

}  // namespace topolife::detail
