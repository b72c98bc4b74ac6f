#include "transitions.hpp"

#include "base/text/message.hpp"

namespace topolife::detail {
namespace {

struct transition_list {
  int states;
  std::vector<transition> list;
  std::optional<std::uint64_t> seed;

  template <std::predicate<const transition&> Luck>
  any_state next(any_state self, const neighbourhood<any_state>& around, const Luck& happens) const {
    for (const transition& one : list) {
      if (one.from != self) continue;
      const int count = around.count(one.counted);
      if (count >= one.fewest && count <= one.most && happens(one)) return one.to;
    }
    return self;
  }

  rule_traits traits() const { return {.states = states, .counts_only = true}; }

  std::string name() const {
    std::string text = concat(states, " states", seed ? concat(", seed ", *seed) : "");
    for (const transition& one : list) {
      text += concat("; ", one.from, " to ", one.to, " beside ", one.fewest, "..", one.most, " in state ", one.counted,
                     seed ? concat(" at ", one.percent, '%') : "");
    }
    return text;
  }
};

struct certain_transitions : transition_list {
  any_state operator()(any_state self, const neighbourhood<any_state>& around) const {
    return next(self, around, [](const transition& /*one*/) { return true; });
  }
};

struct random_transitions : transition_list {
  any_state operator()(any_state self, const neighbourhood<any_state>& around, moment now) const {
    return next(self, around, [now](const transition& one) { return now.chance(one.percent / 100.0); });
  }
};

}  // namespace

any_rule rule_of_transitions(int states, std::vector<transition> list, std::optional<std::uint64_t> seed) {
  const transition_list all{states, std::move(list), seed};
  return seed ? seeded(random_transitions{all}, *seed) : certain_transitions{all};
}

}  // namespace topolife::detail
