// A user's own topologies and rules, each beside the loop that they would have written without the library.
#include <topolife/core.hpp>
#include <topolife/rules.hpp>
#include <topolife/topologies.hpp>

#include "networks.hpp"
#include "rows.hpp"

#include <range/v3/view/sliding.hpp>
#include <range/v3/view/take.hpp>

#include <numeric>
#include <unordered_map>

namespace benchmark {
namespace {

using namespace topolife;
using namespace topolife::topologies;

using work = std::function<std::int64_t()>;

evolve_options alone() { return {.threads = 1}; }

row pair_of(std::string name, const work& ours, std::string baseline_name, const work& baseline) {
  return {std::move(name), [=] { return timed(ours); }, std::move(baseline_name), [=] { return timed(baseline); }};
}

struct position_hash {
  std::size_t operator()(point<2> p) const { return static_cast<std::size_t>((p[0] * 1'000'003) + p[1]); }
  std::size_t operator()(const std::tuple<int, int, int>& t) const {
    return (*this)(point{static_cast<coordinate>((*this)(point{get<0>(t), get<1>(t)}) % (1ULL << 40)), get<2>(t)});
  }
};

/// Each live cell adds two to its neighbours' tallies, and one to its own.
template <topology Links, counting_rule Rule>
std::int64_t tally_in_a_map(const Links& links, const Rule& rule, std::vector<cell_of<Links>> live, int steps) {
  for (; steps > 0; --steps) {
    std::unordered_map<cell_of<Links>, int, position_hash> tallies;
    for (const auto& cell : live) {
      tallies[cell] += 1;
      for (const auto& other : links(cell)) tallies[other] += 2;
    }
    live.clear();
    for (const auto& [cell, tally] : tallies) {
      if (rule(tally % 2 != 0, tally / 2)) live.push_back(cell);
    }
  }
  return std::ssize(live);
}

template <topology Links, counting_rule Rule>
row endless_row(std::string name, Links links, Rule rule, const std::vector<std::vector<cell_of<Links>>>& starts,
                int steps) {
  const auto ours = [=] {
    const space where(links);
    std::int64_t sum = 0;
    for (const auto& start : starts) sum += population(world(where, start) | evolve(rule, steps, alone()));
    return sum;
  };
  const auto plain = [=] {
    std::int64_t sum = 0;
    for (const auto& start : starts) sum += tally_in_a_map(links, rule, start, steps);
    return sum;
  };
  return pair_of(std::move(name), ours, "hash map", plain);
}

void add_endless_rows(std::vector<row>& table) {
  const auto square = [](coordinate side, std::uint64_t seed) -> std::vector<point<2>> {
    return live_cells(world(box({side, side}), soup(0.4, seed)));
  };
  const auto with_diagonals = [](auto has_them) {
    return [has_them](point<2> p) {
      std::vector<point<2>> around;
      for (coordinate k = 0; k < 9; ++k) {
        if (k % 2 != 0 || (k != 4 && has_them(p))) around.push_back(p + point{(k % 3) - 1, (k / 3) - 1});
      }
      return around;
    };
  };
  const auto life = [](bool alive, int live) { return live == 3 || (live == 2 && alive); };
  table.push_back(
      endless_row("own-plane", with_diagonals([](point<2>) { return true; }), life, {square(128, 1)}, 1000));

  std::vector<std::vector<point<2>>> soups;
  while (soups.size() < 100) soups.push_back(square(16, soups.size()));
  const auto is_octagon = [](point<2> p) { return ((p[0] ^ p[1]) & 1) == 0; };
  table.push_back(endless_row("own-small-soups", with_diagonals(is_octagon), life, soups, 200));

  using matrix = std::tuple<int, int, int>;
  const auto cayley_graph = [](const matrix& m) {
    const auto [x, y, z] = m;
    return std::array{matrix{x - 1, y, z}, matrix{x + 1, y, z}, matrix{x, y - 1, z - x}, matrix{x, y + 1, z + x}};
  };
  const auto odd_total = [](bool alive, int live) { return alive != (live % 2 != 0); };
  table.push_back(endless_row("own-group", cayley_graph, odd_total, {{matrix{}}}, 30));
}

constexpr std::size_t torus_side = 512;

using eight_states = std::array<any_state, 8>;

any_state among(const eight_states& around, any_state wanted) {
  any_state count = 0;
  for (const any_state state : around) count = static_cast<any_state>(count + (state == wanted ? 1 : 0));
  return count;
}

/// A torus of bytes with a margin, in a loop that the compiler vectorises. It gives the population.
template <std::invocable<std::size_t, any_state, const eight_states&> Rule>
std::int64_t loop_over_bytes(const world<point<2>, any_state>& start, const Rule& rule, int steps) {
  constexpr std::size_t pitch = torus_side + 2;
  const std::vector<any_state> first = states_of(start, all_cells(start));
  std::vector<any_state> now(pitch * pitch);
  std::vector<any_state> next(now.size());
  for (std::size_t y = 0; y < torus_side; ++y)
    std::copy_n(&first[y * torus_side], torus_side, &now[((y + 1) * pitch) + 1]);
  for (; steps > 0; --steps, now.swap(next)) {
    for (std::size_t y = 1; y <= torus_side; ++y) {
      now[y * pitch] = now[(y * pitch) + torus_side];
      now[(y * pitch) + torus_side + 1] = now[(y * pitch) + 1];
    }
    std::copy_n(&now[torus_side * pitch], pitch, now.data());
    std::copy_n(&now[pitch], pitch, &now[(torus_side + 1) * pitch]);
    for (std::size_t y = 0; y < torus_side; ++y) {
      const any_state* const up = &now[y * pitch];
      const any_state* const level = up + pitch;
      const any_state* const down = level + pitch;
      std::array<any_state, torus_side> results;
      for (std::size_t x = 0; x < torus_side; ++x) {
        results[x] = rule(x, level[x + 1],
                          {up[x], up[x + 1], up[x + 2], level[x], level[x + 2], down[x], down[x + 1], down[x + 2]});
      }
      std::ranges::copy(results, &next[((y + 1) * pitch) + 1]);
    }
  }
  std::int64_t live = 0;
  for (std::size_t y = 1; y <= torus_side; ++y) {
    live +=
        std::count_if(&now[(y * pitch) + 1], &now[(y * pitch) + 1 + torus_side], [](any_state s) { return s != 0; });
  }
  return live;
}

template <life_rule Rule, std::invocable<std::size_t, any_state, const eight_states&> Plain>
row rule_row(std::string name, unsigned states, const Rule& rule, Plain plain, int steps) {
  const auto make_start = [states] {
    constexpr auto side = static_cast<coordinate>(torus_side);
    return world(torus({side, side}), [states](point<2> p) {
      return static_cast<any_state>((std::hash<point<2>>{}(p) * 0x9e3779b97f4a7c15 >> 40) % states);
    });
  };
  return pair_of(
      std::move(name), [=] { return population(make_start() | evolve(any_rule(rule), steps, alone())); },
      "loop over bytes", [=] { return loop_over_bytes(make_start(), plain, steps); });
}

void add_rule_rows(std::vector<row>& table) {
  using seen = neighbourhood<any_state>;
  const auto successor = [](any_state self) { return static_cast<any_state>(self == 13 ? 0 : self + 1); };
  table.push_back(rule_row(
      "own-14-states", 14,
      declared([=](any_state self, const seen& a) { return a.count(successor(self)) != 0 ? successor(self) : self; },
               {.states = 14}),
      [=](std::size_t, any_state self, const eight_states& a) {
        return among(a, successor(self)) != 0 ? successor(self) : self;
      },
      200));

  const auto fires = [](any_state self, int firing) {
    return static_cast<any_state>((self == 1 ? 2 : 0) | (self == 0 && firing == 2 ? 1 : 0));
  };
  table.push_back(rule_row(
      "own-undeclared", 3, [=](any_state self, const seen& a) { return fires(self, a.count(1)); },
      [=](std::size_t, any_state self, const eight_states& a) { return fires(self, among(a, 1)); }, 200));

  const auto by_half = [](bool is_east, bool alive, int live) {
    return live == 3 || (alive && live == 2) || (is_east && !alive && live == 6);
  };
  table.push_back(rule_row(
      "own-by-place", 2,
      [=](point<2> p, bool alive, const neighbourhood<bool>& a) { return by_half(p[0] >= 256, alive, a.count(true)); },
      [=](std::size_t x, any_state self, const eight_states& a) {
        // The same without a branch, which would stop the compiler from vectorising it.
        const auto bit = [](bool is_set) { return static_cast<any_state>(is_set); };
        const any_state live = among(a, 1);
        return static_cast<any_state>(bit((live | self) == 3) | (bit(x >= 256) & bit(self == 0) & bit(live == 6)));
      },
      1000));

  const auto mean_and_more = [](any_state self, const auto& around) {
    int total = self;
    for (const any_state other : around) total += other;
    return static_cast<any_state>(self == 199 ? 0 : std::min((total / 9) + 28, 199));
  };
  table.push_back(rule_row(
      "own-called", 200, typed<any_state, seen>(mean_and_more),
      [=](std::size_t, any_state self, const eight_states& a) { return mean_and_more(self, a); }, 100));
}

constexpr int network_nodes = 100'000;

flat_links sort_into_arrays(const edge_list& edges) {
  flat_links lists{std::vector<std::size_t>(network_nodes + 1), std::vector<std::uint32_t>(2 * edges.size())};
  const auto each_way = [&edges](const auto& visit) {
    for (const auto& [one, other] : edges) {
      visit(static_cast<std::uint32_t>(one), static_cast<std::uint32_t>(other));
      visit(static_cast<std::uint32_t>(other), static_cast<std::uint32_t>(one));
    }
  };
  each_way([&lists](std::uint32_t from, std::uint32_t /*to*/) { ++lists.starts[from]; });
  std::partial_sum(lists.starts.begin(), lists.starts.end(), lists.starts.begin());
  each_way([&lists](std::uint32_t from, std::uint32_t to) { lists.neighbours[--lists.starts[from]] = to; });
  return lists;
}

template <life_rule Rule, std::predicate<int, int> Plain>
row network_row(std::string name, Rule rule, Plain lives) {
  constexpr int steps = 200;
  const auto ours = [=] {
    const auto start = world(graph(grow_network(network_nodes)), soup(0.5));
    return timed([&] { return population(start | evolve(rule, steps, alone())); });
  };
  const auto plain = [=] {
    const flat_links lists = sort_into_arrays(grow_network(network_nodes));
    return timed([&] {
      std::vector<any_state> now;
      while (now.size() < network_nodes) now.push_back(soup(0.5)(static_cast<int>(now.size())) ? 1 : 0);
      std::vector<any_state> next(now.size());
      for (int step = 0; step < steps; ++step, now.swap(next)) {
        for (std::size_t node = 0; node < now.size(); ++node) {
          int live = 0;
          for (const std::uint32_t other : lists[node]) live += now[other];
          next[node] = lives(live, static_cast<int>(lists[node].size())) ? 1 : 0;
        }
      }
      return std::ranges::count(now, 1);
    });
  };
  return {std::move(name), ours, "adjacency loop", plain};
}

void add_network_rows(std::vector<row>& table) {
  const auto on_edges = [](const std::function<std::size_t(const edge_list&)>& build) {
    return [build] {
      return timed([build, edges = grow_network(network_nodes)] { return static_cast<std::int64_t>(build(edges)); });
    };
  };
  table.push_back({"own-network-set-up", on_edges([](const edge_list& edges) { return graph(edges).cells().size(); }),
                   "a counting sort",
                   on_edges([](const edge_list& edges) { return sort_into_arrays(edges).starts.size() - 1; })});
  table.push_back(network_row(
      "own-network-count", [](bool, int live) { return live % 2 != 0; }, [](int live, int) { return live % 2 != 0; }));
  const auto is_middling = [](int live, int degree) { return 4 * live >= degree && 5 * live <= 3 * degree; };
  table.push_back(network_row(
      "own-network-share",
      [=](bool, const neighbourhood<bool>& a) { return is_middling(a.count(true), static_cast<int>(a.size())); },
      is_middling));
}

void add_question_rows(std::vector<row>& table) {
  const auto history = [] {
    return world(torus({512, 512}), soup(0.5)) | generations(rules::conway, 1, alone()) | ranges::views::take(1000);
  };
  const auto by_pairs = [=] {
    std::int64_t sum = 0;
    for (const auto& two : history() | ranges::views::sliding(2)) sum += population(*ranges::next(two.begin()));
    return sum;
  };
  const auto one_by_one = [=] {
    std::int64_t sum = 0;
    for (const auto& w : history()) sum += w.generation() > 0 ? population(w) : 0;
    return sum;
  };
  table.push_back(pair_of("ask-sliding", by_pairs, "one by one", one_by_one));
  table.back().is_internal = true;

  const auto soups = [] {
    const auto board = torus({64, 64});
    std::vector<world<point<2>>> starts;
    while (starts.size() < 100) starts.emplace_back(board, soup(0.4, starts.size()));
    return starts;
  };
  const auto first_repeat = [](const world<point<2>>& start) {
    const cycle lap = find_cycle(start, rules::conway).value_or(cycle{});
    return lap.start + lap.period;
  };
  const auto finding = [=] {
    return timed([=, starts = soups()] {
      return std::transform_reduce(starts.begin(), starts.end(), std::int64_t{0}, std::plus{}, first_repeat);
    });
  };
  const auto stepping = [=] {
    const auto starts = soups();
    std::vector<std::int64_t> repeats(starts.size());
    std::ranges::transform(starts, repeats.begin(), first_repeat);
    const auto step = [](const world<point<2>>& start, std::int64_t steps) {
      return (start | evolve(rules::conway, steps, alone())).generation();
    };
    return timed([&] {
      return std::inner_product(starts.begin(), starts.end(), repeats.begin(), std::int64_t{0}, std::plus{}, step);
    });
  };
  table.push_back({"ask-cycle", finding, "stepping that far", stepping, true});

  const auto in_a_loop = [](const std::function<any_rule()>& rule) {
    auto w = world(torus({1024, 1024}), soup(0.4));
    for (int step = 0; step < 200; ++step) w = w | evolve(rule(), 1, alone());
    return population(w);
  };
  const auto make_rule = [] { return any_rule(rules::isotropic("3", "2-i34q")); };
  table.push_back(pair_of(
      "ask-rule-in-loop", [=] { return in_a_loop(make_rule); }, "the rule made once",
      [=] { return in_a_loop([rule = make_rule()] { return rule; }); }));
  table.back().is_internal = true;
}

}  // namespace

void add_own_code_rows(std::vector<row>& table) {
  add_endless_rows(table);
  add_rule_rows(table);
  add_network_rows(table);
  add_model_rows(table);
  add_value_rows(table);
  add_question_rows(table);
}

}  // namespace benchmark
