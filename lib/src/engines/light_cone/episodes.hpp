#pragma once

#include <topolife/detail/state_type.hpp>

#include "base/cells/cell_map.hpp"
#include "rule/bound_rule.hpp"

namespace topolife::detail {

/// One thing that was done to a world: some steps of a rule, or else an edit of each cell by itself.
struct episode {
  rule_ptr rule{};
  interval run{0, 0};
  std::function<any_state(const any_cell&, any_state)> edit{};
  /// The only edit of a world of values: these cells were set.
  std::shared_ptr<const cell_map<any_value>> changes{};
};

inline std::int64_t total_steps(std::span<const episode> episodes) {
  std::int64_t steps = 0;
  for (const episode& one : episodes) steps += one.run.steps;
  return steps;
}

/// All that has been done to a world. Worlds share the start of these, as a list from the latest episode back.
class episode_list {
 public:
  bool empty() const { return last_ == nullptr; }

  /// With one more, at constant cost.
  episode_list then(episode latest) const;

  /// From the first.
  std::vector<episode> in_order() const;

 private:
  struct link;

  std::shared_ptr<const link> last_;
};

}  // namespace topolife::detail
