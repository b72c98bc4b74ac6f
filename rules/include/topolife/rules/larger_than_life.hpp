#pragma once

#include <topolife/rules/life_like.hpp>
#include <topolife/stencil.hpp>

#include <string>

namespace topolife::rules {

/// A counting rule together with the wide neighbourhood that it is meant for. The cell itself is never counted.
class larger_than_life {
 public:
  /// `neighbours` is `moore(r)`, `von_neumann(r)` or `circular(r)`, with r at most 500.
  larger_than_life(stencil neighbours, life_like rule, int states = 2);

  /// Make the topology with this.
  const stencil& neighbours() const { return neighbours_; }

  /// Throws unless the topology has that stencil.
  any_rule on(const any_space& where) const;
  rule_traits traits() const { return decaying(rule_, states_).traits(); }

  /// "R5,C0,M0,S33..57,B34..45,NM"; or, unless each set is one range, "R2,C2,S6-9,12,B7-8,NM".
  std::string name() const;

 private:
  stencil neighbours_;
  life_like rule_;
  int states_;
};

}  // namespace topolife::rules

template <>
inline constexpr bool topolife::detail::is_fixed_rule<topolife::rules::larger_than_life> = true;
