#pragma once

#include <topolife/rule.hpp>

#include <string>

namespace topolife::rules {

/// One of Wolfram's 256 elementary rules. On a line it is the usual one. On a plane, as in Golly, live cells stay
/// alive and the rule reads the three cells above, so each generation adds a row below the last.
class wolfram {
 public:
  explicit wolfram(int number);

  /// Throws unless the topology is a line or a plane, with Moore neighbours of radius 1.
  any_rule on(const any_space& where) const;
  static rule_traits traits() { return {}; }

  /// "W30".
  std::string name() const;

 private:
  int number_;
};

}  // namespace topolife::rules

template <>
inline constexpr bool topolife::detail::is_fixed_rule<topolife::rules::wolfram> = true;
