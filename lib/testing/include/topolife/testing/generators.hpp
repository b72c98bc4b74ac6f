#pragma once

#include <topolife/display.hpp>
#include <topolife/rule.hpp>
#include <topolife/testing/laws.hpp>
#include <topolife/testing/values.hpp>
#include <topolife/world.hpp>

#include <rapidcheck.h>

#include <iosfwd>
#include <set>
#include <string>

// RapidCheck generators. Each shrinks: points toward the origin, and rules and worlds by losing entries.
namespace topolife::testing {

/// A Life-like rule, as `rules_for` makes them.
struct sample_rule {
  std::set<int> born;
  std::set<int> stay;

  bool operator()(bool alive, int live_neighbours) const { return (alive ? stay : born).contains(live_neighbours); }
  std::string name() const;
};

std::ostream& operator<<(std::ostream& out, const sample_rule& rule);

}  // namespace topolife::testing

namespace topolife::detail {

rc::Gen<any_cell> arbitrary_cells(const any_space& where);
rc::Gen<any_world> arbitrary_worlds(const any_space& where, int states);
rc::Gen<world_data> arbitrary_worlds(const any_space& where, const state_source& states);
rc::Gen<testing::sample_rule> arbitrary_rules(const any_space& where);
rc::Gen<any_rule> arbitrary_transitions(const any_space& where, int states, bool is_random);

/// A world as a failure shows it: on its own lines, with dots for dead cells; or, unless it is of bytes, as a list.
std::string portrait(const world_data& w, const tested_type& type);

template <cell_state State, topology Topology>
rc::Gen<world<cell_of<Topology>, State>> typed_worlds(const Topology& neighbours_of, const state_source& states) {
  return rc::gen::map(arbitrary_worlds(with_origin(neighbours_of), states),
                      access::face<world<cell_of<Topology>, State>, world_data>);
}

}  // namespace topolife::detail

namespace topolife::testing {

/// Points with each coordinate from `-reach` to `reach`.
template <std::size_t N>
rc::Gen<point<N>> points(coordinate reach = 1000) {
  const auto along = rc::gen::apply([](coordinate size, bool is_negative) { return is_negative ? -size : size; },
                                    rc::gen::inRange<coordinate>(0, reach + 1), rc::gen::arbitrary<bool>());
  return rc::gen::map(rc::gen::container<std::vector<coordinate>>(N, along),
                      [](const std::vector<coordinate>& values) { return static_cast<point<N>>(any_point(values)); });
}

/// Any cell of a small finite topology; of a large or infinite one, a cell near the origin.
template <topology Topology>
rc::Gen<cell_of<Topology>> cells_on(const Topology& neighbours_of) {
  return rc::gen::map(detail::arbitrary_cells(detail::with_origin(neighbours_of)),
                      [](const any_cell& cell) -> cell_of<Topology> { return cell.get<cell_of<Topology>>(); });
}

/// Worlds with some of those cells in a state from 1 to just below `states`.
template <cell_state State = bool, topology Topology>
rc::Gen<world<cell_of<Topology>, State>> worlds_on(const Topology& neighbours_of, int states = 2) {
  return rc::gen::map(detail::arbitrary_worlds(detail::with_origin(neighbours_of), states),
                      [](const any_world& w) { return as<cell_of<Topology>, State>(w); });
}

/// The same with states of any type, from a generator.
template <cell_state State, topology Topology>
rc::Gen<world<cell_of<Topology>, State>> worlds_on(const Topology& neighbours_of, rc::Gen<State> states) {
  return detail::typed_worlds<State>(neighbours_of, std::move(states));
}

/// The same from a list, which shrinks toward its first.
template <topology Topology, detail::list_of_states States>
auto worlds_on(const Topology& neighbours_of, const States& states) {
  return detail::typed_worlds<std::ranges::range_value_t<const States>>(neighbours_of, states);
}

template <cell_state State, topology Topology>
rc::Gen<world<cell_of<Topology>, State>> worlds_on(const Topology& neighbours_of, std::initializer_list<State> states) {
  return detail::typed_worlds<State>(neighbours_of, states);
}

/// Life-like rules over the counts that the topology has. Birth on zero is left out where it would leave no finite
/// description of the world.
template <topology Topology>
rc::Gen<sample_rule> rules_for(const Topology& neighbours_of) {
  return detail::arbitrary_rules(detail::with_origin(neighbours_of));
}

/// Rules of so many states, each a list of transitions such as "1 to 2 beside 1..3 in state 2". None wakes empty space.
template <topology Topology>
rc::Gen<any_rule> many_state_rules_for(const Topology& neighbours_of, int states) {
  return detail::arbitrary_transitions(detail::with_origin(neighbours_of), states, false);
}

/// The same, with a seed, and with a probability for each transition.
template <topology Topology>
rc::Gen<any_rule> random_rules_for(const Topology& neighbours_of, int states = 2) {
  return detail::arbitrary_transitions(detail::with_origin(neighbours_of), states, true);
}

}  // namespace topolife::testing

namespace topolife {

/// How RapidCheck prints a counterexample.
template <std::size_t N>
void showValue(const point<N>& p, std::ostream& out) {
  out << any_point(p);
}

void showValue(const any_rule& rule, std::ostream& out);

template <regular_cell Cell, cell_state State>
void showValue(const world<Cell, State>& w, std::ostream& out) {
  out << detail::portrait(detail::access::data(w), detail::tested_type_of<State>());
}

}  // namespace topolife

template <std::size_t N>
struct rc::Arbitrary<topolife::point<N>> {
  static Gen<topolife::point<N>> arbitrary() { return topolife::testing::points<N>(); }
};
