#pragma once

#include <topolife/detail/any_rule.hpp>
#include <topolife/detail/value_loop.hpp>

#include <atomic>

// From a rule of any type to its `rule_data`. The loops that call it are compiled here, in the user's own code.
namespace topolife::detail {

/// A count of neighbours, in the type that the rule takes.
template <counting_rule Rule>
parameter_of<Rule, 1> count_for(int live) {
  if (!fits<parameter_of<Rule, 1>>(live)) refuse_narrowing("count of neighbours", live);
  return static_cast<parameter_of<Rule, 1>>(live);
}

/// Adds the moment if the rule takes it.
template <rule_function Rule, class... Arguments>
any_state call_rule(const Rule& rule, const surroundings& around, const Arguments&... arguments) {
  if constexpr (timed_rule<Rule>) {
    return erase_as<state_of<Rule>>(rule(arguments..., moment(around)));
  } else {
    return erase_as<state_of<Rule>>(rule(arguments...));
  }
}

/// With two states there is nearly always a table, so the loops that are quickest to run are not worth compiling. Nor
/// are they for a rule that takes the moment, which cannot be vectorised.
template <class Rule>
concept worth_vectorising = !timed_rule<Rule> && (positional_rule<Rule> || !std::same_as<state_of<Rule>, bool>);

template <rule_function Rule, surrounded_step Step>
bool apply_to_any_row(const cell_row& row, const Step& step) {
  if constexpr (!timed_rule<Rule>) {
    return apply_to_cells<row_promise::no_draws_to_count>(row, step);
  } else {
    // This is the only loop that such a rule has, so each instruction counts.
    if (!row.picked.empty() || row.draws_made != nullptr) return apply_to_cells(row, step);
    return apply_to_cells<row_promise::whole_and_no_draws_to_count>(row, step);
  }
}

template <rule_function Rule>
void erase_calls(const std::shared_ptr<const Rule>& rule, rule_data& data) {
  using state = state_of<Rule>;
  const auto step = [call = rule.get()](std::size_t /*place*/, any_state self, const surroundings& around) {
    if constexpr (counting_rule<Rule>) {
      return call_rule(*call, around, static_cast<state>(self), count_for<Rule>(around.live()));
    } else if constexpr (summing_rule<Rule>) {
      return call_rule(*call, around, static_cast<state>(self),
                       neighbourhood<state>(around, self).sum(state_as<parameter_of<Rule, 1>>{}));
    } else {
      return call_rule(*call, around, static_cast<state>(self), neighbourhood<state>(around, self));
    }
  };
  data.by_neighbourhood = [rule, step](any_state self, const surroundings& around) { return step(0, self, around); };
  data.by_row = [step](const cell_row& row) {
    if constexpr (worth_vectorising<Rule>) {
      if (const std::optional<bool> asked_more = apply_to_common_run(row, step)) return *asked_more;
    }
    return apply_to_any_row<Rule>(row, step);
  };
  data.prefers_runs = worth_vectorising<Rule>;
}

template <counting_rule Rule>
void erase_counting_calls(const std::shared_ptr<const Rule>& rule, rule_data& data) {
  using state = state_of<Rule>;
  const auto step = [call = rule.get()](any_state self, int live) {
    return erase_as<state>((*call)(static_cast<state>(self), count_for<Rule>(live)));
  };
  data.by_count = [rule, step](any_state self, int live) { return step(self, live); };
  data.by_row = [step](const cell_row& row) { return apply_to_counts(row, step); };
}

template <positional_rule Rule>
void erase_positional_calls(const std::shared_ptr<const Rule>& rule, rule_data& data) {
  using state = state_of<Rule>;
  using cell = parameter_of<Rule, 0>;
  const auto step = [call = rule.get()](const cell& here, any_state self, const surroundings& around) {
    return call_rule(*call, around, here, static_cast<state>(self), neighbourhood<state>(around, self));
  };
  data.by_neighbourhood = [rule, step](any_state self, const surroundings& around) {
    return step(around.cell->get<cell>(), self, around);
  };
  data.by_row = [step](const cell_row& row) {
    if constexpr (lattice_point<cell>) {
      const cell first = row.cell->get<cell>();
      const auto along_x = [first](std::size_t place) {
        cell here = first;
        here[0] += static_cast<coordinate>(place);
        return here;
      };
      if constexpr (worth_vectorising<Rule>) {
        const auto step_along = [step, along_x](std::size_t place, any_state self, const surroundings& around) {
          return step(along_x(place), self, around);
        };
        if (const auto asked_more = row.each == nullptr ? apply_to_common_run(row, step_along) : std::nullopt)
          return *asked_more;
      }
      return apply_to_any_row<Rule>(row, [&](std::size_t place, any_state self, const surroundings& around) {
        return step(row.each != nullptr ? row.each[place].get<cell>() : along_x(place), self, around);
      });
    } else {
      return apply_to_any_row<Rule>(row, [&](std::size_t place, any_state self, const surroundings& around) {
        std::optional<any_cell> made;
        const any_cell& here = row.each != nullptr ? row.each[place] : made.emplace(row.cell_at(place));
        return step(here.get<cell>(), self, around);
      });
    }
  };
  data.takes_points = lattice_point<cell>;
}

/// What follows from a rule's parameters.
template <life_rule Rule>
rule_data form_of() {
  rule_data data;
  if constexpr (!adaptive_rule<Rule>) {
    data.gives_bool = std::same_as<state_of<Rule>, bool>;
    data.is_positional = positional_rule<Rule>;
    data.is_timed = timed_rule<Rule>;
    data.takes_count = counting_rule<Rule>;
    data.takes_sum = summing_rule<Rule>;
    data.is_unstoppable = is_noexcept<Rule> && !counting_rule<Rule> && !summing_rule<Rule>;
  }
  return data;
}

/// Gives what the rule does, which may not be of the state's type.
template <rule_function Rule, class... Place>
auto call_on_values(const Rule& rule, const value_view<state_of<Rule>>& around, const surroundings& when,
                    const Place&... cell) {
  const auto asked = [&around] {
    if constexpr (counting_rule<Rule>) {
      return count_for<Rule>(around.live());
    } else if constexpr (summing_rule<Rule>) {
      return around.sum(state_as<parameter_of<Rule, 1>>{});
    } else {
      return neighbourhood<state_of<Rule>>(around);
    }
  }();
  if constexpr (timed_rule<Rule>) {
    return rule(cell..., around.self, asked, moment(when));
  } else {
    return rule(cell..., around.self, asked);
  }
}

/// An enum is hardly ever beyond a byte, so it is spared the loops that are slow to compile.
template <class Rule>
concept worth_vectorising_values = !timed_rule<Rule> && !std::is_enum_v<state_of<Rule>>;

template <rule_function Rule>
void apply_rule_to_values(const Rule& rule, const cell_row& row) {
  using state = state_of<Rule>;
  const auto step = [&rule](const value_view<state>& around, const surroundings& when) {
    return call_on_values(rule, around, when);
  };
  if constexpr (worth_vectorising_values<Rule>) {
    if (row.sums == nullptr && apply_to_run_of_values<state>(row, step)) return;
    if constexpr (summing_rule<Rule>) {
      if (row.picked.empty()) return apply_to_sums<state, parameter_of<Rule, 1>>(row, std::cref(rule));
    }
  }
  apply_to_values<state, timed_rule<Rule>>(row, step);
}

template <positional_rule Rule>
void apply_positional_rule_to_values(const Rule& rule, const cell_row& row) {
  using state = state_of<Rule>;
  using cell = parameter_of<Rule, 0>;
  const auto& first = row.cell->get<cell>();
  const auto in_run = [&rule, first](const value_view<state>& around, const surroundings& when) {
    cell here = first;
    if constexpr (lattice_point<cell>) here[0] += static_cast<coordinate>(around.place);
    return call_on_values(rule, around, when, here);
  };
  if constexpr (lattice_point<cell> && worth_vectorising_values<Rule>) {
    if (row.each == nullptr && apply_to_run_of_values<state>(row, in_run)) return;
  }
  apply_to_values<state, timed_rule<Rule>>(row, [&](const value_view<state>& around, const surroundings& when) {
    if (row.each != nullptr) return call_on_values(rule, around, when, row.each[around.place].template get<cell>());
    if constexpr (lattice_point<cell>) {
      return in_run(around, when);
    } else {
      return call_on_values(rule, around, when, row.cell_at(around.place).template get<cell>());
    }
  });
}

template <rule_function Rule>
void erase_value_calls(const std::shared_ptr<const Rule>& rule, rule_data& data) {
  data.values = &state_type_of<state_of<Rule>>();
  data.prefers_runs = worth_vectorising_values<Rule> && !summing_rule<Rule>;
  data.by_row = [rule](const cell_row& row) {
    if constexpr (positional_rule<Rule>) {
      apply_positional_rule_to_values(*rule, row);
    } else {
      apply_rule_to_values(*rule, row);
    }
    return false;
  };
}

template <rule_function Rule>
void erase_byte_calls(const std::shared_ptr<const Rule>& rule, rule_data& data) {
  if constexpr (!byte_state<state_of<Rule>> && !requires { rule->traits(); }) {
    data.widen = [rule] {
      rule_data wide = form_of<Rule>();
      erase_value_calls(rule, wide);
      return access::face<any_rule>(std::move(wide));
    };
  }
  if constexpr (positional_rule<Rule>) {
    erase_positional_calls(rule, data);
  } else if constexpr (counting_rule<Rule> && !timed_rule<Rule>) {
    erase_counting_calls(rule, data);
  } else {
    erase_calls(rule, data);
  }
}

template <life_rule Rule>
rule_data erase_rule(Rule rule) {
  static std::atomic<unsigned> erased = 0;
  rule_data data = form_of<Rule>();
  data.is_defined_by_name = std::derived_from<Rule, defined_by_name>;
  data.is_fixed = is_fixed_rule<Rule> || data.is_defined_by_name;
  data.earlier_of_its_type = erased.fetch_add(1, std::memory_order_relaxed);
  // One type of pointer, or of `std::function`, holds all manner of code.
  constexpr bool is_own_code = std::is_class_v<Rule> && !requires { rule.target_type(); };
  data.lineage = mix(reinterpret_cast<std::uintptr_t>(&erased)) + (is_own_code ? 0 : data.earlier_of_its_type);
  if constexpr (named<Rule>) data.name = rule.name();
  if constexpr (requires { rule.traits(); }) data.traits = rule.traits();
  if constexpr (adaptive_rule<Rule>) {
    data.adapt = [rule = std::move(rule)](const any_space& where) { return rule.on(where); };
  } else if constexpr (whole_state<state_of<Rule>>) {
    if (data.gives_bool && !data.traits) data.traits.emplace();
    erase_byte_calls(std::make_shared<const Rule>(std::move(rule)), data);
  } else {
    static_assert(!requires { rule.traits(); }, "traits are only for a rule of bools, enums or integers");
    erase_value_calls(std::make_shared<const Rule>(std::move(rule)), data);
  }
  return data;
}

/// For a rule of a private type, in place of `is_fixed_rule`.
template <life_rule Rule>
any_rule fixed_rule(Rule rule) {
  rule_data data = erase_rule(std::move(rule));
  data.is_fixed = true;
  return access::face<any_rule>(std::move(data));
}

}  // namespace topolife::detail
