#include "traits.hpp"

#include <topolife/look_around.hpp>

#include "base/text/message.hpp"

#include <algorithm>
#include <map>

namespace topolife::detail {
namespace {

std::string list_of_states(std::span<const any_state> states) { return '{' + joined(states, ", ") + '}'; }

struct observation {
  std::vector<any_state> around;
  any_state answer;
};

}  // namespace

std::string false_trait(const any_rule& rule, const any_world& w, std::span<const any_cell> cells) {
  const any_rule definite = rule.on(w.topology());
  const rule_data& data = data_of(definite);
  // For a rule that is given a count, `seen_as` defines it. A combinator works its traits out.
  if (!data.traits || data.takes_count || data.reseed) return {};
  const std::vector<any_state>& seen_as = data.traits->seen_as;

  // What each state and set of counts first gave.
  std::map<std::pair<any_state, std::vector<any_state>>, observation> by_counts;
  for (const any_cell& cell : cells) {
    const any_state self = w(cell);
    const auto ask = [&](const std::vector<any_state>& around) {
      return observation{around, data.by_neighbourhood(self, {access::data(w).topology.get(), &cell, around})};
    };
    const auto contradiction = [&](std::string_view trait, const observation& one, const observation& other) {
      return concat("the rule's ", trait, " is false: a cell in state ", self, " becomes ", one.answer, " among ",
                    list_of_states(one.around), ", but ", other.answer, " among ", list_of_states(other.around));
    };

    std::vector<any_state> around = states_of(w, neighbours(w, cell));
    const observation as_they_are = ask(around);
    if (!seen_as.empty()) {
      for (any_state& state : around) state = state < seen_as.size() ? seen_as[state] : any_state{0};
      const observation as_they_look = ask(around);
      if (as_they_look.answer != as_they_are.answer) return contradiction("seen_as", as_they_are, as_they_look);
    }
    if (!data.traits->counts_only) continue;
    std::ranges::sort(around);
    const observation in_order = ask(around);
    if (in_order.answer != as_they_are.answer) return contradiction("counts_only", as_they_are, in_order);
    std::erase(around, 0);
    const observation& first = by_counts.try_emplace({self, around}, in_order).first->second;
    if (!data.is_positional && !data.is_timed && first.answer != in_order.answer)
      return contradiction("counts_only", first, in_order);
  }
  return {};
}

}  // namespace topolife::detail
