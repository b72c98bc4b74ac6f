// Gives the library a Python function in the form, and for the type of state, that are known only at run time.
#include "rules/native_rule.hpp"
#include "rules/python_function.hpp"
#include "worlds.hpp"

#include <functional>

namespace topolife::python {
namespace {

using function_ptr = std::shared_ptr<const python_function>;

/// The library keeps what it learns of a rule by the type of its function, unless that is a `std::function`.
template <std::integral State, class Lambda>
any_rule as_own_rule(Lambda lambda, const std::optional<rule_traits>& traits) {
  std::function function(std::move(lambda));
  if constexpr (sizeof(State) == 1) {
    if (traits) return declared(std::move(function), *traits);
  }
  return function;
}

template <std::integral State>
any_rule rule_for(const function_ptr& function, const std::optional<rule_traits>& traits) {
  using states = neighbourhood<State>;
  const auto next = [function](State self, const states& around, const moment* now, const auto&... place) {
    cell_in_state<State> cell(self, around, now);
    return static_cast<State>(function->next(cell, place...));
  };
  if (function->takes_cell() && function->takes_moment()) {
    return as_own_rule<State>([next](const any_cell& place, State self, const states& around,
                                     moment now) { return next(self, around, &now, place); },
                              traits);
  }
  if (function->takes_cell()) {
    return as_own_rule<State>(
        [next](const any_cell& place, State self, const states& around) { return next(self, around, nullptr, place); },
        traits);
  }
  if (function->takes_moment()) {
    return as_own_rule<State>([next](State self, const states& around, moment now) { return next(self, around, &now); },
                              traits);
  }
  return as_own_rule<State>([next](State self, const states& around) { return next(self, around, nullptr); }, traits);
}

/// A rule that declares its states is one of bytes, whatever its world holds.
native_rule function_rule(nb::handle description, int type, std::optional<int> states, bool counts_only,
                          const std::vector<any_state>& seen_as) {
  const auto function = std::make_shared<python_function>(description);
  if (states) return native_rule(rule_for<any_state>(function, rule_traits{*states, counts_only, seen_as}), {function});
  switch (static_cast<state_kind>(type)) {
    case state_kind::boolean: return native_rule(rule_for<bool>(function, {}), {function});
    case state_kind::byte: return native_rule(rule_for<any_state>(function, {}), {function});
    default: return native_rule(rule_for<std::int64_t>(function, {}), {function});
  }
}

// A function of real numbers is given whole arrays. Each is made by one step of one of the next two rules.

template <std::floating_point Real>
native_rule rule_of_sums() {
  return native_rule([](Real /*self*/, Real sum) { return sum; });
}

/// A draw takes its probability or its count from the cell's state, and comes after `draws_before` others.
native_rule rule_that_asks(std::string_view what, std::size_t place, const maybe_object& offset, int draws_before) {
  using states = neighbourhood<double>;
  if (what == "chance" || what == "pick") {
    return native_rule([is_pick = what == "pick", draws_before](double given, const states& /*around*/, moment now) {
      for (int draw = 0; draw < draws_before; ++draw) now.chance(0);
      if (given == 0) return 0.0;
      return is_pick ? now.pick(static_cast<int>(given)) : static_cast<double>(now.chance(given));
    });
  }
  std::function<double(const states&)> question = [](const states& around) {
    return static_cast<double>(around.size());
  };
  if (what == "at") question = [toward = to_point(offset.value())](const states& around) { return around.at(toward); };
  if (what == "neighbour")
    question = [place](const states& around) { return place < around.size() ? around[place] : 0; };
  if (what == "weight")
    question = [place](const states& around) { return place < around.size() ? around.weight(place) : 0; };
  return native_rule([question](double /*self*/, const states& around) { return question(around); });
}

}  // namespace

native_rule::native_rule(any_rule whole, const std::vector<native_rule>& parts) : rule_(std::move(whole)) {
  for (const native_rule& part : parts)
    functions_.insert(functions_.end(), part.functions_.begin(), part.functions_.end());
}

void native_rule::forget_answers() const {
  for (const std::shared_ptr<python_function>& function : functions_) function->forget_answers();
}

void bind_function_rules(nb::module_& module) {
  module.def("function_rule", function_rule);
  module.def("rule_of_sums", [](bool is_single) { return is_single ? rule_of_sums<float>() : rule_of_sums<double>(); });
  module.def("rule_that_asks", rule_that_asks);
}

}  // namespace topolife::python
