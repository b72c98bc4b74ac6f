#pragma once

#include "rule/bound_rule.hpp"

#include <topolife/detail/state_type.hpp>

namespace topolife::detail {

/// Follows what a rule makes of endless space that is all in one state.
class endless_space {
 public:
  endless_space(const bound_rule& rule, any_value state) : rule_(rule), state_(std::move(state)) {}

  /// Takes it through one generation. False if it would then not be uniform, or be in a state that the topology's
  /// background cannot have.
  bool advance(std::int64_t generation);

  const any_value& state() const { return state_; }

  /// Whether it is known that it will never change again.
  bool is_steady() const { return is_steady_; }

 private:
  std::optional<any_value> next_value(std::int64_t generation) const;

  const bound_rule& rule_;
  any_value state_;
  bool is_steady_ = false;
};

}  // namespace topolife::detail
