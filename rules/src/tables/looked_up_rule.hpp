#pragma once

#include <topolife/detail/rule_diagram.hpp>
#include <topolife/rule.hpp>

#include <functional>
#include <memory>
#include <span>

namespace topolife::detail {

/// A rule that reads the states at a few offsets, and so runs on any lattice whose stencil has them.
struct looked_up_rule {
  /// It has no entries if they would be too many, and the rule is then `answer`.
  std::shared_ptr<const rule_diagram> diagram;
  std::function<any_state(std::span<const any_state> in_order)> answer{};
  std::string spelling;
  std::shared_ptr<const rule_file> file{};

  any_rule on(const any_space& where) const;
  rule_traits traits() const { return {.states = diagram->states}; }
  std::string name() const { return spelling; }
};

template <>
inline constexpr bool is_fixed_rule<looked_up_rule> = true;

}  // namespace topolife::detail
