#include <topolife/detail/rule_name.hpp>
#include <topolife/rules/combinators.hpp>

#include "base/text/message.hpp"
#include "composed_graphs.hpp"
#include "rule_part.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace topolife {
namespace detail {
namespace {

/// A combinator's parts, none of which is adaptive.
struct joined_parts {
  std::vector<rule_part> each;
  /// The most that any has.
  int states;
  /// Null unless they are rules of values.
  const state_type* values;
};

/// What a combinator is given, and what it does with that: to one cell, and to a row.
struct recipe {
  std::vector<any_rule> ingredients;
  std::function<any_state(const joined_parts& parts, any_state self, const surroundings& around)> next;
  std::function<bool(const joined_parts& parts, const cell_row& row)> next_in_row;
  /// Its name, but for the parts and the seed. It is plain for one that has none.
  rule_name name{};
  bool is_timed = false;
  std::uint64_t seed = 0;
  bool needs_states = false;
  std::shared_ptr<const cell_test> test{};
  /// Its graph, from those of its parts and the number of draws that each makes, if that is known.
  std::function<graph_ptr(std::span<const part_graph> parts, std::optional<std::size_t> draws)> compose{};
  /// How many draws it makes after its parts have, if that is the same for every cell.
  std::optional<std::size_t> own_draws = 0;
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
    if (data.values != nullptr && wanted.needs_states)
      fail("noisy and second_order need a rule of bools, enums or integers");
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

/// Nothing unless every part always makes the same number.
std::optional<std::size_t> draws_of_parts(const recipe& wanted) {
  const auto draws_of = [](const any_rule& part) { return data_of(part).is_timed ? data_of(part).draws_a_call : 0; };
  const std::optional<std::size_t> draws = draws_of(wanted.ingredients.front());
  return std::ranges::count(wanted.ingredients, draws, draws_of) == std::ssize(wanted.ingredients) ? draws
                                                                                                   : std::nullopt;
}

graph_ptr graph_of_whole(const recipe& wanted, const graph_finder& graph_of) {
  std::vector<part_graph> parts;
  for (const any_rule& part : wanted.ingredients) {
    if (!parts.emplace_back(part_graph{graph_of(part), data_of(part).seed ^ wanted.seed}).graph) return nullptr;
  }
  return wanted.compose(parts, draws_of_parts(wanted));
}

any_rule follow(const recipe& wanted);

/// The type of values that all the parts have, or null if they are all rules of bytes.
const state_type* values_of(const recipe& wanted) {
  const state_type* const first = data_of(wanted.ingredients.front()).values;
  for (const any_rule& part : wanted.ingredients) {
    const state_type* const own = data_of(part).values;
    if (own != first && (own == nullptr || first == nullptr || *own != *first))
      fail("the parts of a rule must all be for one type of state, unless they are all for bools, enums or integers");
  }
  return first;
}

/// If every part goes on past a byte, and as one type, so does the whole.
std::function<any_rule()> widening_of(recipe wanted) {
  for (any_rule& part : wanted.ingredients) {
    if (!data_of(part).widen) return nullptr;
    rule_data wide = data_of(data_of(part).widen());
    wide.seed = data_of(part).seed;
    part = access::face<any_rule>(std::move(wide));
    if (*data_of(part).values != *data_of(wanted.ingredients.front()).values) return nullptr;
  }
  return [wide = std::move(wanted)] { return follow(wide); };
}

void join_parts(const recipe& wanted, rule_data& whole) {
  whole.values = values_of(wanted);
  whole.widen = widening_of(wanted);
  whole.takes_sum = true;
  looks seen = looks_to(whole);
  joined_parts parts{{}, states_of(whole), whole.values};
  for (const any_rule& one : wanted.ingredients) {
    const rule_data& part = data_of(one);
    whole.is_positional |= part.is_positional;
    whole.is_timed |= part.is_timed;
    whole.is_unstoppable |= part.is_unstoppable;
    whole.takes_sum &= part.takes_sum;
    whole.prefers_runs |= part.prefers_runs;
    whole.has_part_called_by_cell |= part.is_called_by_cell();
    whole.is_fixed &= part.is_fixed;
    whole.lineage = mix(whole.lineage + part.lineage + 1);
    whole.size_of_graphs += part.size_of_graphs;
    whole.tests.insert(whole.tests.end(), part.tests.begin(), part.tests.end());
    whole.sources.insert(whole.sources.end(), part.sources.begin(), part.sources.end());
    parts.each.emplace_back(one, std::span(seen).first(static_cast<std::size_t>(states_of(whole))));
  }
  if (wanted.test) whole.tests.push_back(wanted.test);
  if (wanted.compose) whole.compose = std::bind_front(graph_of_whole, wanted);
  if (const std::optional<std::size_t> draws = draws_of_parts(wanted); draws && wanted.own_draws)
    whole.draws_a_call = *draws + *wanted.own_draws;
  const auto shared = std::make_shared<const joined_parts>(std::move(parts));
  whole.by_neighbourhood = [shared, next = wanted.next](any_state self, const surroundings& around) {
    return next(*shared, self, around);
  };
  whole.by_row = [shared, next = wanted.next_in_row](const cell_row& row) { return next(*shared, row); };
}

any_rule follow(const recipe& wanted) {
  rule_data whole;
  whole.name = name_of(wanted);
  whole.traits = traits_of(wanted);
  whole.seed = wanted.seed;
  whole.is_timed = wanted.is_timed;
  whole.is_fixed = true;
  whole.lineage = static_cast<std::uint64_t>(wanted.name.kind);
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

/// Takes the number of states, what the part proposes, the cell's state and its surroundings.
template <class F>
concept amendment = std::is_invocable_r_v<any_state, const F&, int, any_state, any_state, const surroundings&>;

/// The same for a row of values, in which the part has left what it proposes.
using value_amendment = std::function<void(const state_type&, const cell_row&)>;

/// Puts each value back as it was, unless a draw with this probability lets it change. One that is the size of a `Word`
/// is chosen with no branch, since the processor could not guess it.
template <class Word>
void hold_back_as(double probability, const state_type& type, const cell_row& whole) {
  const cell_row row = whole;  // Being local, this cannot be what the loop writes to.
  for (std::size_t wanted = 0; wanted < row.wanted(); ++wanted) {
    const std::size_t place = row.place_of(wanted);
    const std::size_t draw = row.draws_made[place]++;
    const any_state* const self = row.selves + (place * type.size);
    any_state* const proposed = row.next + (place * type.size);
    const auto may_change = [&] { return row.time->chance(draw, row.draw_place(place), probability); };
    if constexpr (std::is_void_v<Word>) {
      if (!type.are_alike(self, proposed, 1) && !may_change()) std::copy_n(self, type.size, proposed);
    } else {
      std::array<Word, 2> choices;
      std::memcpy(choices.data(), self, sizeof(Word));
      std::memcpy(choices.data() + 1, proposed, sizeof(Word));
      if (choices[0] != choices[1]) std::memcpy(proposed, &choices[may_change() ? 1 : 0], sizeof(Word));
    }
  }
}

void hold_back_values(double probability, const state_type& type, const cell_row& row) {
  if (type.size == sizeof(std::uint32_t)) return hold_back_as<std::uint32_t>(probability, type, row);
  if (type.size == sizeof(std::uint64_t)) return hold_back_as<std::uint64_t>(probability, type, row);
  hold_back_as<void>(probability, type, row);
}

/// For a combinator that has a second thought about what its one part proposes. It draws after the part has, so that
/// the part's own draws are what they would be without it.
template <amendment Amend>
recipe amending(const any_rule& part, Amend amend, const value_amendment& amend_values = {}) {
  const auto next = [amend](const joined_parts& parts, any_state self, const surroundings& around) {
    return amend(parts.states, parts.each.front()(self, around), self, around);
  };
  const auto next_in_row = [amend, amend_values](const joined_parts& parts, cell_row row) {
    std::vector<std::uint32_t> draws_made(row.draws_made == nullptr ? row.length : 0);
    if (row.draws_made == nullptr) row.draws_made = draws_made.data();
    const bool asked_more = parts.each.front()(row);
    if (parts.values != nullptr) {
      amend_values(*parts.values, row);
      return asked_more;
    }
    apply_to_cells(row, [&, states = parts.states](std::size_t place, any_state self, const surroundings& around) {
      return amend(states, row.next[place], self, around);
    });
    return asked_more;
  };
  return {.ingredients = {part}, .next = next, .next_in_row = next_in_row, .is_timed = true};
}

/// Gives each stretch of a lattice's run to the part that it is for, as a run that can be vectorised.
bool share_stretches(std::span<const any_state> passes, const joined_parts& parts, const cell_row& row) {
  const std::size_t size = parts.values != nullptr ? parts.values->size : 1;
  bool asked_more = false;
  for (std::size_t first = 0, end = 0; first < row.length; first = end) {
    while (end < row.length && passes[end] == passes[first]) ++end;
    const any_cell cell = row.cell_at(first);
    cell_row own = row;
    own.length = end - first;
    own.start += static_cast<array_link>(first);
    own.cell = &cell;
    own.first_draw_place += first;
    own.selves += first * size;
    own.next += first * size;
    if (own.sums != nullptr) own.sums += first * size;
    if (own.draws_made != nullptr) own.draws_made += first;
    asked_more |= parts.each[passes[first] != 0 ? 0 : 1](own);
  }
  return asked_more;
}

bool has_long_stretches(std::span<const any_state> passes, const row_shape& row) {
  constexpr std::size_t long_stretch = 16;
  if (!row.is_run || row.each != nullptr || !row.picked.empty() || row.length < long_stretch) return false;
  const std::size_t changes = std::transform_reduce(passes.begin(), passes.end() - 1, passes.begin() + 1,
                                                    std::size_t{0}, std::plus{}, std::not_equal_to{});
  return changes * long_stretch < row.length;
}

/// The first part steps the cells that pass, and the second the rest.
bool share_row(const cell_test& test, const joined_parts& parts, const cell_row& row) {
  std::vector<any_state> passes(row.length);
  test_row(test, row, passes);
  if (has_long_stretches(passes, row)) return share_stretches(passes, parts, row);
  std::array<std::vector<std::uint16_t>, 2> shares{std::vector<std::uint16_t>(row.length),
                                                   std::vector<std::uint16_t>(row.length)};
  std::array<std::size_t, 2> sizes{};
  for (std::size_t wanted = 0; wanted < row.wanted(); ++wanted) {
    const std::size_t place = row.place_of(wanted);
    const std::size_t part = passes[place] != 0 ? 0 : 1;
    shares[part][sizes[part]++] = static_cast<std::uint16_t>(place);
  }

  bool asked_more = false;
  for (std::size_t part = 0; part < shares.size(); ++part) {
    if (sizes[part] == 0) continue;
    cell_row own = row;
    if (sizes[part] < row.length) own.picked = std::span(shares[part]).first(sizes[part]);
    asked_more |= parts.each[part](own);
  }
  return asked_more;
}

}  // namespace

any_rule rule_by_place(cell_test test, const any_rule& accepted, const any_rule& others) {
  const auto shared = std::make_shared<const cell_test>(std::move(test));
  const auto next = [shared](const joined_parts& parts, any_state self, const surroundings& around) {
    return parts.each[around.passes(*shared) ? 0 : 1](self, around);
  };
  const auto next_in_row = [shared](const joined_parts& parts, const cell_row& row) {
    return share_row(*shared, parts, row);
  };
  const auto compose = [shared](std::span<const part_graph> parts, std::optional<std::size_t> /*draws*/) {
    return graph_of_choice({.what = question::kind::test, .test = shared.get()}, std::array{parts[1], parts[0]},
                           shared);
  };
  return follow({.ingredients = {accepted, others},
                 .next = next,
                 .next_in_row = next_in_row,
                 .test = shared,
                 .compose = compose});
}

}  // namespace detail

namespace rules {

using detail::cell_row;
using detail::joined_parts;
using detail::part_graph;
using detail::surroundings;
using form = detail::rule_name::form;

any_rule alternating(const std::vector<any_rule>& turns) {
  if (turns.empty()) detail::fail("alternating needs at least one rule");
  const auto next = [](const joined_parts& parts, any_state self, const surroundings& around) {
    return parts.each[static_cast<std::size_t>(moment(around).phase(std::ssize(parts.each)))](self, around);
  };
  const auto next_in_row = [](const joined_parts& parts, const cell_row& row) {
    return parts.each[static_cast<std::size_t>(row.time->phase(std::ssize(parts.each)))](row);
  };
  const auto compose = [](std::span<const part_graph> parts, std::optional<std::size_t> /*draws*/) {
    return detail::graph_of_choice({detail::question::kind::phase, parts.size()}, parts);
  };
  return detail::follow({.ingredients = turns,
                         .next = next,
                         .next_in_row = next_in_row,
                         .name = {form::in_turn},
                         .is_timed = true,
                         .compose = compose});
}

any_rule asynchronous(const any_rule& rule, double probability, std::uint64_t seed) {
  detail::recipe wanted = detail::amending(
      rule,
      [probability](int /*states*/, any_state proposed, any_state self, const surroundings& around) {
        if (proposed != self) return moment(around).chance(probability) ? proposed : self;
        ++around.draws;  // The draw could change nothing, but later ones keep their numbers.
        return self;
      },
      std::bind_front(detail::hold_back_values, probability));
  wanted.name = detail::name_with_chance(form::asynchronous, probability);
  wanted.compose = [probability](std::span<const part_graph> parts, std::optional<std::size_t> draws) {
    return draws ? detail::graph_of_asynchronous(parts.front(), *draws, probability) : nullptr;
  };
  wanted.own_draws = 1;
  wanted.seed = seed;
  return detail::follow(wanted);
}

any_rule noisy(const any_rule& rule, double probability, std::uint64_t seed) {
  detail::recipe wanted = detail::amending(rule, [probability](int states, any_state proposed, any_state /*self*/,
                                                               const surroundings& around) {
    const moment now(around);
    return now.chance(probability) ? static_cast<any_state>((proposed + 1 + now.pick(states - 1)) % states) : proposed;
  });
  wanted.name = detail::name_with_chance(form::noisy, probability);
  wanted.compose = [probability](std::span<const part_graph> parts, std::optional<std::size_t> draws) {
    return draws ? detail::graph_of_noisy(parts.front(), *draws, probability) : nullptr;
  };
  wanted.own_draws = std::nullopt;
  wanted.seed = seed;
  wanted.needs_states = true;
  return detail::follow(wanted);
}

any_rule second_order(const any_rule& rule) {
  static constexpr auto with_past = [](any_state self, any_state answer) {
    return static_cast<any_state>((self & 1) << 1 | (answer ^ self >> 1));
  };
  const auto next = [](const joined_parts& parts, any_state self, const surroundings& around) {
    return with_past(self, parts.each.front()(self & 1, around));
  };
  const auto next_in_row = [](const joined_parts& parts, const cell_row& row) {
    std::vector<any_state> present(row.selves, row.selves + row.length);
    for (any_state& state : present) state &= 1;
    cell_row own = row;
    own.selves = present.data();
    const bool asked_more = parts.each.front()(own);
    for (std::size_t wanted = 0; wanted < row.wanted(); ++wanted) {
      const std::size_t place = row.place_of(wanted);
      row.next[place] = with_past(row.selves[place], row.next[place]);
    }
    return asked_more;
  };
  return detail::follow({.ingredients = {rule},
                         .next = next,
                         .next_in_row = next_in_row,
                         .name = {form::second_order},
                         .needs_states = true,
                         .is_second_order = true});
}

}  // namespace rules
}  // namespace topolife
