#include <topolife/detail/rule_name.hpp>
#include <topolife/rules/combinators.hpp>

#include "base/text/message.hpp"
#include "rule_part.hpp"

#include <algorithm>

namespace topolife {
namespace detail {
namespace {

/// What a combinator is given, and what it does with that.
struct recipe {
  std::vector<any_rule> ingredients;
  /// `states` is the most that any part has.
  std::function<any_state(std::span<const rule_part> parts, int states, any_state self, const surroundings& around)>
      next;
  /// Its name, but for the parts and the seed. It is plain for one that has none.
  rule_name name{};
  bool is_timed = false;
  std::uint64_t seed = 0;
  bool needs_states = false;
  std::shared_ptr<const cell_test> test{};
  /// The whole has a second plane of states, which its part does not see.
  bool is_second_order = false;
};

/// A state looks like the first that every part sees as the same, or else as it does to all of them.
std::vector<any_state> looks_to_all(std::span<const any_rule> parts, int states) {
  std::vector<looks> each;
  for (const any_rule& part : parts) each.push_back(looks_to(data_of(part)));
  const bool all_agree = std::ranges::count(each, each.front()) == std::ssize(each);
  std::vector<any_state> whole;
  for (std::size_t state = 0; std::cmp_less(state, states); ++state) {
    std::size_t first = 0;
    while (!std::ranges::all_of(each, [&](const looks& one) { return one[first] == one[state]; })) ++first;
    whole.push_back(all_agree ? each.front()[state] : static_cast<any_state>(first));
  }
  return whole;
}

std::optional<rule_traits> traits_of(const recipe& wanted) {
  rule_traits traits{.counts_only = true};
  for (const any_rule& part : wanted.ingredients) {
    const rule_data& data = data_of(part);
    if (!data.traits && !data.adapt && wanted.needs_states) {
      fail("noisy and second_order must know how many states their rule has: give it as declared(rule, {.states = n})");
    }
    if (!data.traits) return std::nullopt;
    traits.states = std::max(traits.states, data.traits->states);
    traits.counts_only = traits.counts_only && counts_neighbours(data);
  }
  traits.seen_as = looks_to_all(wanted.ingredients, traits.states);
  if (!wanted.is_second_order) return traits;
  if (traits.states != 2) fail("second_order needs a rule of two states, and this one has ", traits.states);
  return rule_traits{4, traits.counts_only, {0, traits.seen_as[1], 0, traits.seen_as[1]}};
}

std::string name_of(const recipe& wanted) {
  rule_name whole = wanted.name;
  whole.seed = wanted.seed;
  for (const any_rule& part : wanted.ingredients) whole.parts.push_back(own_rule_name(part.name()));
  return to_string(whole);
}

void join_parts(const recipe& wanted, rule_data& whole) {
  looks seen = looks_to(whole);
  std::vector<rule_part> parts;
  for (const any_rule& one : wanted.ingredients) {
    const rule_data& part = data_of(one);
    whole.is_positional |= part.is_positional;
    whole.is_timed |= part.is_timed;
    whole.is_fixed &= part.is_fixed;
    whole.tests.insert(whole.tests.end(), part.tests.begin(), part.tests.end());
    whole.sources.insert(whole.sources.end(), part.sources.begin(), part.sources.end());
    parts.emplace_back(one, std::span(seen).first(static_cast<std::size_t>(states_of(whole))));
  }
  if (wanted.test) whole.tests.push_back(wanted.test);
  whole.by_neighbourhood = [parts = std::move(parts), next = wanted.next, states = states_of(whole)](
                               any_state self, const surroundings& around) {
    return next(parts, states, self, around);
  };
}

any_rule follow(const recipe& wanted) {
  rule_data whole;
  whole.name = name_of(wanted);
  whole.traits = traits_of(wanted);
  whole.seed = wanted.seed;
  whole.is_timed = wanted.is_timed;
  whole.is_fixed = true;
  whole.earlier_of_its_type = rules_made_before();
  whole.reseed = [wanted](std::uint64_t seed) {
    recipe again = wanted;
    again.seed = seed;
    for (any_rule& part : again.ingredients) part = seeded(part, seed);
    return follow(again);
  };
  if (std::ranges::any_of(wanted.ingredients, [](const any_rule& part) { return data_of(part).adapt != nullptr; })) {
    for (const any_rule& part : wanted.ingredients) whole.is_fixed &= !data_of(part).adapt || data_of(part).is_fixed;
    whole.adapt = [wanted](const any_space& where) {
      recipe again = wanted;
      for (any_rule& part : again.ingredients) part = part.on(where);
      return follow(again);
    };
  } else {
    join_parts(wanted, whole);
  }
  return access::face<any_rule>(std::move(whole));
}

rule_name name_with_chance(rule_name::form kind, double probability) {
  require_probability(probability);
  return {.kind = kind, .probability = probability};
}

}  // namespace

any_rule rule_by_place(cell_test test, const any_rule& accepted, const any_rule& others) {
  const auto shared = std::make_shared<const cell_test>(std::move(test));
  const auto next = [shared](std::span<const rule_part> parts, int /*states*/, any_state self,
                             const surroundings& around) {
    return parts[around.passes(*shared) ? 0 : 1](self, around);
  };
  return follow({.ingredients = {accepted, others}, .next = next, .test = shared});
}

}  // namespace detail

namespace rules {

using detail::rule_part;
using detail::surroundings;
using form = detail::rule_name::form;

any_rule alternating(const std::vector<any_rule>& turns) {
  if (turns.empty()) detail::fail("alternating needs at least one rule");
  const auto next = [](std::span<const rule_part> parts, int /*states*/, any_state self, const surroundings& around) {
    return parts[static_cast<std::size_t>(moment(around).phase(std::ssize(parts)))](self, around);
  };
  return detail::follow({turns, next, {form::in_turn}, true});
}

// These two draw after the rule has, so that its own draws are what they would be without them.

any_rule asynchronous(const any_rule& rule, double probability, std::uint64_t seed) {
  const auto next = [probability](std::span<const rule_part> parts, int /*states*/, any_state self,
                                  const surroundings& around) {
    const any_state proposed = parts.front()(self, around);
    if (proposed != self) return moment(around).chance(probability) ? proposed : self;
    ++around.draws;  // The draw could change nothing, but later ones keep their numbers.
    return self;
  };
  return detail::follow({{rule}, next, detail::name_with_chance(form::asynchronous, probability), true, seed});
}

any_rule noisy(const any_rule& rule, double probability, std::uint64_t seed) {
  const auto next = [probability](std::span<const rule_part> parts, int states, any_state self,
                                  const surroundings& around) {
    const any_state proposed = parts.front()(self, around);
    const moment now(around);
    return now.chance(probability) ? static_cast<any_state>((proposed + 1 + now.pick(states - 1)) % states) : proposed;
  };
  return detail::follow({{rule}, next, detail::name_with_chance(form::noisy, probability), true, seed, true});
}

any_rule second_order(const any_rule& rule) {
  const auto next = [](std::span<const rule_part> parts, int /*states*/, any_state self, const surroundings& around) {
    const any_state now = self & 1;
    return static_cast<any_state>(now << 1 | (parts.front()(now, around) ^ self >> 1));
  };
  return detail::follow({.ingredients = {rule},
                         .next = next,
                         .name = {form::second_order},
                         .needs_states = true,
                         .is_second_order = true});
}

}  // namespace rules
}  // namespace topolife
