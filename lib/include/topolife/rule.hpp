#pragma once

#include <topolife/detail/access.hpp>
#include <topolife/detail/rule_loop.hpp>
#include <topolife/detail/signature.hpp>
#include <topolife/detail/state_type.hpp>
#include <topolife/detail/value_loop.hpp>
#include <topolife/moment.hpp>
#include <topolife/neighbourhood.hpp>
#include <topolife/space.hpp>
#include <topolife/state.hpp>

#include <any>
#include <atomic>
#include <concepts>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace topolife {

namespace detail {

template <class Rule, class State, class... Arguments>
concept gives_state = cell_state<State> && std::copy_constructible<Rule> &&
                      std::convertible_to<std::invoke_result_t<const Rule&, Arguments...>, State>;

template <class F, std::size_t Before>
concept takes_moment_after = takes<F, Before + 1> && std::same_as<parameter_of<F, Before>, moment>;

template <class F, std::size_t Count>
concept takes_besides_moment = takes<F, Count> || takes_moment_after<F, Count>;

/// It takes these arguments, and perhaps a moment after them.
template <class Rule, class State, class... Arguments>
inline constexpr bool has_form = takes<Rule, sizeof...(Arguments)> ? gives_state<Rule, State, Arguments...>
                                                                   : gives_state<Rule, State, Arguments..., moment>;

}  // namespace detail

// A rule in any of the four forms may take a `moment` as well, last.

/// `(bool alive, int live_neighbours)`. With more states, a neighbour is live unless it is seen as empty.
template <class F>
concept counting_rule = detail::takes_besides_moment<F, 2> && std::integral<detail::parameter_of<F, 1>> &&
                        !std::same_as<detail::parameter_of<F, 1>, bool> &&
                        detail::has_form<F, detail::parameter_of<F, 0>, detail::parameter_of<F, 0>, int>;

/// `(State self, Real sum)`, where the sum is that of `neighbourhood::sum`, and may also be complex.
template <class F>
concept summing_rule =
    detail::takes_besides_moment<F, 2> &&
    (std::floating_point<detail::parameter_of<F, 1>> || detail::complex_number<detail::parameter_of<F, 1>>) &&
    std::convertible_to<detail::parameter_of<F, 0>, detail::parameter_of<F, 1>> &&
    detail::has_form<F, detail::parameter_of<F, 0>, detail::parameter_of<F, 0>, detail::parameter_of<F, 1>>;

/// `(State self, neighbourhood<State> around)`.
template <class F>
concept neighbourhood_rule = detail::takes_besides_moment<F, 2> && cell_state<detail::parameter_of<F, 0>> &&
                             detail::has_form<F, detail::parameter_of<F, 0>, detail::parameter_of<F, 0>,
                                              neighbourhood<detail::parameter_of<F, 0>>>;

/// `(Cell cell, State self, neighbourhood<State> around)`.
template <class F>
concept positional_rule = detail::takes_besides_moment<F, 3> && regular_cell<detail::parameter_of<F, 0>> &&
                          cell_state<detail::parameter_of<F, 1>> &&
                          detail::has_form<F, detail::parameter_of<F, 1>, detail::parameter_of<F, 0>,
                                           detail::parameter_of<F, 1>, neighbourhood<detail::parameter_of<F, 1>>>;

template <class F>
concept rule_function = counting_rule<F> || summing_rule<F> || neighbourhood_rule<F> || positional_rule<F>;

class any_rule;

/// A rule that takes its shape from the topology, or refuses it: `on(space)` gives the rule to use there.
template <class T>
concept adaptive_rule = requires(const T& family, const any_space& where) {
  { family.on(where) } -> std::same_as<any_rule>;
} && std::copy_constructible<T>;

/// Whatever `evolve` takes: a pure function in one of the four forms, an adaptive rule, or an `any_rule`.
template <class T>
concept life_rule = std::same_as<T, any_rule> || rule_function<T> || adaptive_rule<T>;

/// What a rule says of itself, through a `traits()` member or `declared`, so that it can be tabulated.
struct rule_traits {
  /// States run from 0 to one below this, and the rule may be tried on any mix of them.
  int states = 2;
  /// The result depends only on the cell's own state and on how many neighbours are in each state but empty.
  bool counts_only = false;
  /// How each state looks to its neighbours, if not as itself; states past the end look empty. `{0, 1}` hides all
  /// but 1.
  std::vector<any_state> seen_as{};
};

namespace detail {

template <rule_function Rule>
using state_of = parameter_of<Rule, positional_rule<Rule> ? 1 : 0>;

template <class Rule>
concept timed_rule = takes_moment_after<Rule, 2> || takes_moment_after<Rule, 3>;

/// Whether a rule of this type depends on nothing but its own value. Any other may read something that changes between
/// calls of `evolve`, such as a temperature, so what is kept of it has to be checked.
template <class Rule>
inline constexpr bool is_fixed_rule = false;

/// A base for such a rule whose name says all that it does, so that two of one name can share a table.
struct defined_by_name {};

struct decision_graph;
using graph_finder = std::function<std::shared_ptr<const decision_graph>(const any_rule&)>;

/// A rule with its types erased. Exactly one of the first three functions is set, unless it is a rule of values.
struct rule_data {
  std::function<any_state(any_state self, int live_neighbours)> by_count;
  std::function<any_state(any_state self, const surroundings& around)> by_neighbourhood;
  std::function<any_rule(const any_space& where)> adapt;
  /// The rule's own loop. Without one, the loop engine calls the rule a cell at a time.
  std::function<bool(const cell_row&)> by_row;

  /// For a rule of values, their type. It then has only `by_row`, whose rows hold them.
  const state_type* values = nullptr;
  /// For a rule of bytes that is written for wider integers: the same rule, of those as values.
  std::function<any_rule()> widen;
  bool has_part_called_by_cell = false;
  /// It, or a part of it, has loops that are vectorised along any run, wherever its cells are from.
  bool prefers_runs = false;
  bool is_positional = false;
  bool gives_bool = false;
  bool takes_points = false;
  bool takes_count = false;  // One that also takes the moment has `by_neighbourhood`, and not `by_count`.
  /// All that it asks of its neighbours is their sum.
  bool takes_sum = false;
  /// It, or a part of it, is `noexcept` and takes a neighbourhood. It then cannot be stopped halfway by an exception.
  bool is_unstoppable = false;
  bool is_timed = false;
  bool is_defined_by_name = false;
  /// See `is_fixed_rule`. For an adaptive rule, it speaks of `adapt`, and not of the rules that this gives.
  bool is_fixed = false;
  std::uint64_t seed = 0;
  /// For a rule that is made of others: the same rule with another seed throughout.
  std::function<any_rule(std::uint64_t seed)> reseed;
  /// Those that it may put a cell to.
  std::vector<std::shared_ptr<const cell_test>> tests;
  /// If it is set, it says all that the rule does.
  std::shared_ptr<const decision_graph> graph;
  /// For a rule that is made of others: its graph, from theirs on a topology. Null if they do not fit together.
  std::function<std::shared_ptr<const decision_graph>(const graph_finder& graph_of)> compose;
  /// The entries of the graphs that it and its parts were given.
  std::size_t size_of_graphs = 0;
  /// How many draws a rule that takes the moment makes, if that is known to be the same for every cell.
  std::optional<std::size_t> draws_a_call;
  /// What it and its parts were made from, where their names do not say all. Only their makers know the types.
  std::vector<std::any> sources;
  /// Rules that are the same code, whatever they capture and however they are seeded, have the same number here.
  std::uint64_t lineage = 0;
  /// How many rules of this type came before it.
  unsigned earlier_of_its_type = 0;
  std::optional<rule_traits> traits;
  std::string name;

  bool is_called_by_cell() const { return !by_row || has_part_called_by_cell; }
};

inline int states_of(const rule_data& rule) { return rule.traits ? rule.traits->states : max_states; }

/// Whether all that it asks of its neighbours is how many are in each state.
inline bool counts_neighbours(const rule_data& rule) {
  return rule.takes_count || (rule.traits && rule.traits->counts_only);
}

template <life_rule Rule>
rule_data erase_rule(Rule rule);

/// The rule, and the tables that were made from it for the topology on which it last ran.
class rule_handle;
std::shared_ptr<rule_handle> make_rule_handle(rule_data rule);

const rule_data& data_of(const any_rule& rule);

/// Steps a row by the rule's own loop, if it has one, and gives what that does.
bool apply_to_row(const rule_data& rule, const cell_row& row);

/// For each cell of a row that is to be stepped, whether it passes.
void test_row(const cell_test& test, const row_shape& row, std::span<any_state> passes);

/// Counts the rules that are made from others at run time, as if they were of one type.
unsigned rules_made_before();

}  // namespace detail

/// Any rule, as a cheap value. Its copies share the tables that the engines make from it.
class any_rule {
 public:
  template <class Rule>
    requires(!std::same_as<Rule, any_rule> && life_rule<Rule>)
  any_rule(Rule rule) : data_(detail::make_rule_handle(detail::erase_rule(std::move(rule)))) {}

  /// The rule to use on a topology: this one, unless it is adaptive.
  any_rule on(const any_space& where) const;

  /// How many states it declares; 256 if it does not say.
  int states() const;

  /// The name that the rule gave itself, or an empty string.
  const std::string& name() const;

 private:
  friend detail::access;
  any_rule(detail::access::from_data /*tag*/, detail::rule_data data)
      : data_(detail::make_rule_handle(std::move(data))) {}
  std::shared_ptr<detail::rule_handle> data_;
};

namespace detail {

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

template <rule_function Rule, class Parameters = parameters_of<Rule>>
struct declared_rule;

template <rule_function Rule, class... Parameters>
struct declared_rule<Rule, std::tuple<Parameters...>> {
  Rule function;
  rule_traits declaration;

  auto operator()(const Parameters&... arguments) const { return function(arguments...); }
  rule_traits traits() const { return declaration; }
};

}  // namespace detail

/// The same rule with another seed for its draws, and for those of any rule that it is made of. The seed is otherwise
/// 0.
any_rule seeded(const any_rule& rule, std::uint64_t seed);

/// The same rule with its traits declared, which lets a many-state lambda run on the vectorised engines.
template <rule_function Rule>
detail::declared_rule<Rule> declared(Rule rule, rule_traits traits) {
  return {std::move(rule), std::move(traits)};
}

}  // namespace topolife
