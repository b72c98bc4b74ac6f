#pragma once

#include <topolife/rule.hpp>
#include <topolife/testing/laws.hpp>
#include <topolife/testing/values.hpp>

#include <concepts>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>

// Each gives a verdict, so a test is one line in any framework: CHECK(engines_agree(my_topology)).
namespace topolife::testing {

/// True when the property held. Otherwise it prints the smallest counterexample found, and the seed that finds it.
struct verdict {
  bool holds = true;
  std::string report{};

  explicit operator bool() const { return holds; }
};

std::ostream& operator<<(std::ostream& out, const verdict& result);

struct trial_options {
  /// The rule to try, in place of random Life-like ones.
  std::optional<any_rule> rule{};
  /// How many states the worlds use. By default, as many as the rule declares; one that declares none needs this. With
  /// no rule, the rules that are tried have so many.
  int states = 0;
  int trials = 50;
  int most_steps = 4;
  /// By default, the number in the environment variable TOPOLIFE_SEED, or else 1.
  std::optional<std::uint64_t> seed{};
  /// The rules that are tried draw at random.
  bool with_chance = false;
  /// For a rule of any type of state, in place of `states`: a list or a generator of those that the worlds use.
  detail::state_source values{};
  /// How far real numbers may differ, as a share of the larger or of 1. By default it is 1e-9, and 1e-4 for floats.
  std::optional<double> tolerance{};
  /// Whether two states that are not equal are to count as the same, in place of the tolerance.
  detail::state_comparison same{};
};

}  // namespace topolife::testing

namespace topolife::detail {

testing::verdict for_all(const std::function<bool()>& property, const testing::trial_options& options);

using cell_function = std::function<any_cell(const any_cell&)>;

testing::verdict same_topology(const any_space& from, const any_space& to, const cell_function& map);
testing::verdict engines_agree(const any_space& where, const testing::trial_options& options);
testing::verdict steps_compose(const any_space& where, const testing::trial_options& options);
testing::verdict influence_is_local(const any_space& where, const testing::trial_options& options);
testing::verdict commutes_with(const any_space& where, const cell_function& map, const testing::trial_options& options);
testing::verdict covers(const any_space& cover, const any_space& base, const cell_function& map,
                        const testing::trial_options& options);

/// A function from the cells of one topology to those of another.
template <class F, class From, class To>
concept cell_mapping = topology<From> && topology<To> && std::is_invocable_r_v<cell_of<To>, const F&, cell_of<From>>;

template <topology From, topology To, cell_mapping<From, To> Map>
cell_function erase_mapping(const Map& map) {
  return [&map](const any_cell& cell) { return any_cell(static_cast<cell_of<To>>(map(cell.get<cell_of<From>>()))); };
}

}  // namespace topolife::detail

namespace topolife::testing {

/// Runs a RapidCheck property, which draws values with `*generator`, and checks them with `RC_ASSERT` or returns
/// whether it holds.
template <std::invocable Property>
verdict for_all(const Property& property, const trial_options& options = {}) {
  const auto holds = [&property] {
    if constexpr (std::is_void_v<std::invoke_result_t<const Property&>>) {
      property();
      return true;
    } else {
      return static_cast<bool>(property());
    }
  };
  return detail::for_all(holds, options);
}

/// `map` takes the cells of `from` one to one onto those of `to`, and neighbours to neighbours.
template <topology From, topology To, detail::cell_mapping<From, To> Map = std::identity>
verdict same_topology(const From& from, const To& to, const Map& map = {}) {
  return detail::same_topology(detail::with_origin(from), to, detail::erase_mapping<From, To>(map));
}

/// Every engine that can run a world gives what the reference gives, and the rule's traits are true of it.
template <topology Topology>
verdict engines_agree(const Topology& where, const trial_options& options = {}) {
  return detail::engines_agree(detail::with_origin(where), options);
}

/// `evolve(rule, a + b)` is `evolve(rule, a)` and then `evolve(rule, b)`.
template <topology Topology>
verdict steps_compose(const Topology& where, const trial_options& options = {}) {
  return detail::steps_compose(detail::with_origin(where), options);
}

/// A change to one cell spreads by at most one link a step.
template <topology Topology>
verdict influence_is_local(const Topology& where, const trial_options& options = {}) {
  return detail::influence_is_local(detail::with_origin(where), options);
}

/// Moving every cell by `symmetry` and then evolving is the same as evolving and then moving.
template <topology Topology, detail::cell_mapping<Topology, Topology> Map>
verdict commutes_with(const Topology& where, const Map& symmetry, const trial_options& options = {}) {
  return detail::commutes_with(detail::with_origin(where), detail::erase_mapping<Topology, Topology>(symmetry),
                               options);
}

/// A world on `base`, copied onto `cover` through `projection`, evolves as the original does: the plane covers a torus.
template <topology Cover, topology Base, detail::cell_mapping<Cover, Base> Map>
verdict covers(const Cover& cover, const Base& base, const Map& projection, const trial_options& options = {}) {
  return detail::covers(detail::with_origin(cover), detail::with_origin(base),
                        detail::erase_mapping<Cover, Base>(projection), options);
}

}  // namespace topolife::testing
