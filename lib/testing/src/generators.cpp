#include <topolife/testing/generators.hpp>

#include "base/text/message.hpp"
#include "sample.hpp"
#include "topology/geometry.hpp"

#include <algorithm>
#include <sstream>

namespace topolife {
namespace detail {
namespace {

std::vector<any_cell> cell_pool(const topology_data& topology) {
  constexpr std::size_t whole = 512;
  constexpr std::size_t near_origin = 40;
  return sample_cells(topology, topology.numbering ? whole : near_origin);
}

std::size_t degree_in_pool(const any_space& where) {
  std::size_t degree = 1;
  for (const any_cell& cell : cell_pool(*access::data(where))) degree = std::max(degree, where(cell).size());
  return degree;
}

/// Uniform at every size, unlike `inRange` by itself, which favours its low end while tests are small.
rc::Gen<std::size_t> below(std::size_t end) {
  return rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, end));
}

/// Lists of up to `longest` values at the largest size.
template <std::copyable T>
rc::Gen<std::vector<T>> lists_of(rc::Gen<T> values, std::size_t longest) {
  return rc::gen::scale(static_cast<double>(longest) / rc::kNominalSize,
                        rc::gen::container<std::vector<T>>(std::move(values)));
}

/// A cell in the state `from` goes to `to` if between `fewest` and `most` of its neighbours are in the state `counted`.
struct transition {
  any_state from = 0;
  any_state to = 0;
  any_state counted = 1;
  int fewest = 0;
  int most = 0;
  int percent = 100;  // Its chance.
};

/// The first transition that applies is taken. With none, the cell stays as it is. Without a seed, chances are ignored.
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

std::string portrait_of_bytes(const any_world& w) {
  std::ostringstream text;
  if (w.topology().lattice()) {
    const std::string drawing = topolife::display(w, {.dead = "."});
    const std::optional<any_region> box = w.topology().is_finite() ? std::nullopt : bounds(w);
    if (box) text << "live cells from " << box->min << " to " << box->max << ":\n";
    text << (drawing.empty() ? "no live cells" : drawing);
  } else {
    text << w;
  }
  return text.str();
}

std::string portrait_of_states(const world_data& w, const tested_type& type) {
  try {
    if (type.state.is_whole()) return portrait_of_bytes(access::face<any_world>(as_bytes(w)));
  } catch (const beyond_bytes&) {  // NOLINT(bugprone-empty-catch): they are listed as numbers.
  }
  const std::string list = list_values(w, type.state, type.spell);
  const any_value usual = background_value(w, type.state);
  return usual.is_empty() ? list : concat(list, " on a background of ", type.spell(usual.data()));
}

}  // namespace

rc::Gen<any_cell> arbitrary_cells(const any_space& where) {
  std::vector<any_cell> pool = cell_pool(*access::data(where));
  if (pool.empty()) fail("the topology has no cells");
  const std::size_t count = pool.size();
  return rc::gen::map(below(count), [pool = std::move(pool)](std::size_t index) { return pool[index]; });
}

rc::Gen<any_world> arbitrary_worlds(const any_space& where, int states) {
  if (states < 2 || states > max_states) fail("a world has from 2 to 256 states, not ", states);
  const std::vector<any_cell> pool = cell_pool(*access::data(where));
  if (pool.empty()) return rc::gen::just(any_world(where));
  const auto entries = rc::gen::pair(below(pool.size()), below(static_cast<std::size_t>(states - 1)));
  return rc::gen::map(lists_of(entries, 2 * pool.size()), [where, pool](const auto& chosen) {
    std::vector<std::pair<any_cell, any_state>> cells;
    cells.reserve(chosen.size());
    for (const auto& [index, state] : chosen) cells.emplace_back(pool[index], state + 1);
    return any_world(where, cells);
  });
}

rc::Gen<world_data> arbitrary_worlds(const any_space& where, const state_source& states) {
  const topology_ptr& topology = access::data(where);
  const state_type& type = states.type().state;
  const std::vector<any_cell> pool = cell_pool(*topology);
  if (pool.empty()) return rc::gen::just(world_from(topology, type, {}));
  const auto entries = rc::gen::pair(below(pool.size()), states.states());
  return rc::gen::map(lists_of(entries, 2 * pool.size()), [topology, &type, pool](const auto& chosen) {
    std::vector<placed_value> cells;
    cells.reserve(chosen.size());
    for (const auto& [index, state] : chosen) cells.push_back({pool[index], state});
    return world_from(topology, type, cells);
  });
}

rc::Gen<testing::sample_rule> arbitrary_rules(const any_space& where) {
  const std::size_t degree = degree_in_pool(where);
  const bool may_fill = where.is_finite() || (where.lattice() && !has_open_edge(*where.lattice()));

  const auto counts = rc::gen::resize(rc::kNominalSize, lists_of(below(degree + 1), degree + 1));
  return rc::gen::apply(
      [may_fill](const std::vector<std::size_t>& born, const std::vector<std::size_t>& stay) {
        testing::sample_rule rule{{born.begin(), born.end()}, {stay.begin(), stay.end()}};
        if (!may_fill) rule.born.erase(0);
        return rule;
      },
      counts, counts);
}

rc::Gen<any_rule> arbitrary_transitions(const any_space& where, int states, bool is_random) {
  if (states < 2 || states > max_states) fail("a rule has from 2 to 256 states, not ", states);
  const auto all = static_cast<std::size_t>(states);
  const auto make = [](std::size_t from, std::size_t to, std::size_t counted, std::size_t fewest, std::size_t more,
                       std::size_t tenths) {
    const auto least = static_cast<int>(from == 0 ? std::max<std::size_t>(fewest, 1) : fewest);
    return transition{static_cast<any_state>(from),        static_cast<any_state>(to),
                      static_cast<any_state>(counted + 1), least,
                      least + static_cast<int>(more),      10 * static_cast<int>(10 - tenths)};
  };
  const auto one =
      rc::gen::apply(make, below(all), below(all), below(all - 1), below(3), below(degree_in_pool(where)), below(10));
  const auto seeds = below(is_random ? 1000 : 1);
  return rc::gen::apply(
      [=](const std::vector<transition>& list, std::uint64_t seed) -> any_rule {
        if (is_random) return seeded(random_transitions{{states, list, seed}}, seed);
        return certain_transitions{{states, list, std::nullopt}};
      },
      rc::gen::resize(rc::kNominalSize, lists_of(one, 4 * all)), seeds);
}

std::string portrait(const world_data& w, const tested_type& type) {
  try {
    return portrait_of_states(w, type);
  } catch (const error& problem) {
    return concat("a world that cannot be drawn, as ", problem.what());
  }
}

}  // namespace detail

void showValue(const any_rule& rule, std::ostream& out) {
  out << (rule.name().empty() ? "a rule with no name" : rule.name());
}

std::string testing::sample_rule::name() const {
  const auto list = [](const std::set<int>& counts) {
    const bool are_digits = counts.empty() || *counts.rbegin() < 10;
    const std::string text = detail::joined(counts, are_digits ? "" : ",");
    return counts.size() == 1 && !are_digits ? text + ".." + text : text;
  };
  return 'B' + list(born) + "/S" + list(stay);
}

std::ostream& testing::operator<<(std::ostream& out, const sample_rule& rule) { return out << rule.name(); }

}  // namespace topolife
