// Models as a scientist writes them, with nothing declared and the population taken after every step. Each is beside a
// plain loop. Where the rule draws, the two use different generators, so they do not reach the same population.
#include <topolife/core.hpp>
#include <topolife/rules.hpp>
#include <topolife/topologies.hpp>

#include "networks.hpp"
#include "rows.hpp"

#include <cmath>
#include <random>

namespace benchmark {
namespace {

using namespace topolife;
using namespace topolife::topologies;

using bytes = std::vector<any_state>;

template <regular_cell Cell, cell_state State, life_rule Rule>
std::int64_t sum_of_populations(world<Cell, State> w, const Rule& rule, int steps) {
  std::int64_t sum = 0;
  for (const auto step = evolve(rule, 1, {.threads = 1}); steps > 0; --steps) sum += population(w = w | step);
  return sum;
}

/// `fill` writes one generation from the last.
template <std::invocable<const any_state*, any_state*, int> Fill>
std::int64_t plain_populations(bytes now, int steps, Fill fill) {
  std::int64_t sum = 0;
  bytes next(now.size());
  for (int step = 0; step < steps; ++step, now.swap(next)) {
    fill(now.data(), next.data(), step);
    sum += std::ssize(next) - std::ranges::count(next, 0);
  }
  return sum;
}

template <regular_cell Cell, cell_state State>
bytes as_bytes(const world<Cell, State>& w) {
  bytes all(all_cells(w).size());
  copy_states(w, all);
  return all;
}

/// Stands in for a `moment`.
struct own_dice {
  std::mt19937 engine{1};
  bool chance(double probability) { return static_cast<double>(engine()) < probability * 0x1p32; }
  int pick(int count) { return static_cast<int>(engine() * static_cast<std::uint64_t>(count) >> 32); }
};

template <std::invocable Ours, std::invocable Plain>
row model_row(std::string name, Ours ours, Plain plain) {
  return {std::move(name), [=] { return timed(ours); }, "plain loop", [=] { return timed(plain); }};
}

/// What a side with draws gives in place of a population.
std::int64_t has_life(std::int64_t sum) { return sum > 0 ? 1 : 0; }

void add_excitable_rows(std::vector<row>& table) {
  static constexpr auto next_state = [](any_state self, int excited) {
    return static_cast<any_state>(self == 0 ? static_cast<int>(excited >= 2)
                                            : (self + 1) * static_cast<int>(self != 8));
  };
  static constexpr auto rule = [](any_state self, const neighbourhood<any_state>& around) {
    return next_state(self, around.count(1) + around.count(2));
  };
  // Nothing reaches the edge of the plain loop's box.
  static constexpr coordinate side = 512;
  static constexpr int steps = 200;
  const auto start = [] {
    return patch(infinite<2>(), 50, mixed_soup(std::vector(8, 0.11))) | moved(point{side / 2, side / 2});
  };
  const auto plain = [start] {
    return plain_populations(
        as_bytes(start() | onto(box({side, side}))), steps, [](const any_state* now, any_state* __restrict next, int) {
          for (coordinate cell = side + 1; cell < (side * (side - 1)) - 1; ++cell) {
            any_state excited = 0;
            for (const coordinate link :
                 {-side - 1, -side, 1 - side, coordinate{-1}, coordinate{1}, side - 1, side, side + 1})
              excited = static_cast<any_state>(excited + (static_cast<any_state>(now[cell + link] - 1) < 2 ? 1 : 0));
            next[cell] = next_state(now[cell], excited);
          }
        });
  };
  table.push_back(model_row(
      "model-torus", [start] { return sum_of_populations(start() | onto(torus({side, side})), rule, steps); }, plain));
  table.push_back(model_row("model-plane", [start] { return sum_of_populations(start(), rule, steps); }, plain));
}

void add_traffic_row(std::vector<row>& table) {
  // A car's state is one more than its speed, which is the gap that it had, up to 4.
  static constexpr auto arrival = [](const auto& at) {
    int behind = 0;
    while (behind < 4 && at(-behind) == 0) ++behind;
    const bool stops_here = behind == 4 || at(1) != 0;
    return static_cast<any_state>(at(-behind) != 0 && stops_here ? behind + 1 : 0);
  };
  static constexpr int road = 20'000;
  const auto start = [] { return as<any_state>(world(torus({road}, moore(4)), soup(0.2))); };
  const auto rule = [](any_state, const neighbourhood<any_state>& around) {
    return arrival([&](int dx) { return around.at({dx}); });
  };
  table.push_back(model_row(
      "model-traffic", [=] { return sum_of_populations(start(), rule, 300); },
      [=] {
        return plain_populations(as_bytes(start()), 300, [](const any_state* now, any_state* next, int) {
          for (int x = 0; x < road; ++x) next[x] = arrival([=](int dx) { return now[(x + dx + road) % road]; });
        });
      }));
}

void add_spin_row(std::vector<row>& table) {
  static constexpr coordinate side = 128;
  static constexpr auto turns_up = [](point<2> p, int up, auto& dice) {
    return dice.chance(1 / (1 + std::exp(2 - up + (static_cast<double>(p[0] - p[1]) / side))));
  };
  const auto start = [] { return world(torus({side, side}, von_neumann), soup(0.5)); };
  const auto rule = [](point<2> p, bool up, const neighbourhood<bool>& around, moment now) {
    return (p[0] + p[1]) % 2 == now.phase(2) ? turns_up(p, around.count(true), now) : up;
  };
  table.push_back(model_row(
      "model-spins", [=] { return has_life(sum_of_populations(start(), rule, 400)); },
      [=] {
        own_dice dice;
        return has_life(
            plain_populations(as_bytes(start()), 400, [&dice](const any_state* now, any_state* next, int step) {
              const auto at = [now](coordinate x, coordinate y) {
                return now[((y & (side - 1)) * side) + (x & (side - 1))];
              };
              for (coordinate cell = 0; cell < side * side; ++cell) {
                const coordinate x = cell % side;
                const coordinate y = cell / side;
                next[cell] = (x + y) % 2 != step % 2
                                 ? now[cell]
                                 : static_cast<any_state>(turns_up(
                                       {x, y}, at(x - 1, y) + at(x + 1, y) + at(x, y - 1) + at(x, y + 1), dice));
              }
            }));
      }));
}

/// `plain` takes the cell's state, its neighbours' numbers, all the states, and the dice.
template <std::invocable Make, std::invocable<bool, std::span<const std::uint32_t>, const any_state*, own_dice&> Plain>
row graph_row(std::string name, Make make_space, const any_rule& rule, Plain plain, int runs, int steps) {
  const auto ours = [=] {
    return timed([&, start = world(make_space(), soup(0.5))] {
      std::int64_t sum = 0;
      for (int seed = 0; seed < runs; ++seed)
        sum += sum_of_populations(start, seeded(rule, static_cast<std::uint64_t>(seed)), steps);
      return has_life(sum);
    });
  };
  const auto theirs = [=] {
    const auto start = world(make_space(), soup(0.5));
    return timed([&, first = as_bytes(start), links = start.topology().links()] {
      own_dice dice;
      const auto fill = [&](const any_state* now, any_state* next, int) {
        for (std::size_t cell = 0; cell < first.size(); ++cell)
          next[cell] = plain(now[cell] != 0, links[cell], now, dice) ? 1 : 0;
      };
      std::int64_t sum = 0;
      for (int run = 0; run < runs; ++run) sum += plain_populations(first, steps, fill);
      return has_life(sum);
    });
  };
  return {std::move(name), ours, "plain loop", theirs};
}

void add_graph_rows(std::vector<row>& table) {
  using linked = std::span<const std::uint32_t>;
  static constexpr auto live_among = [](linked cells, const any_state* now) {
    int live = 0;
    for (const std::uint32_t cell : cells) live += now[cell];
    return live;
  };
  static constexpr auto is_ill_next = [](bool is_ill, int ill, auto& dice) {
    return dice.chance(is_ill ? 0.7 : ill / (ill + 4.0));
  };
  const auto contact = [](bool is_ill, int ill, moment now) { return is_ill_next(is_ill, ill, now); };
  const auto plain_contact = [](bool is_ill, linked cells, const any_state* now, own_dice& dice) {
    return is_ill_next(is_ill, live_among(cells, now), dice);
  };
  const auto town = [] { return graph(grow_network(20'000)); };
  table.push_back(graph_row("model-contact", town, contact, plain_contact, 1, 200));
  table.push_back(
      graph_row("model-many-seeds", [] { return graph(grow_network(500)); }, contact, plain_contact, 200, 50));

  table.push_back(graph_row(
      "model-voter", town,
      [](bool, const neighbourhood<bool>& around, moment now) {
        return around[static_cast<std::size_t>(now.pick(static_cast<int>(around.size())))];
      },
      [](bool, linked cells, const any_state* now, own_dice& dice) {
        return now[cells[static_cast<std::size_t>(dice.pick(static_cast<int>(cells.size())))]] != 0;
      },
      1, 200));

  table.push_back(graph_row(
      "model-combined", [] { return penrose(8); },
      rules::asynchronous([](bool, int live, moment now) { return now.chance(0.2 + (0.15 * live)); }, 0.5),
      [](bool alive, linked cells, const any_state* now, own_dice& dice) {
        return dice.chance(0.5) ? dice.chance(0.2 + (0.15 * live_among(cells, now))) : alive;
      },
      1, 200));
}

}  // namespace

void add_model_rows(std::vector<row>& table) {
  add_excitable_rows(table);
  add_traffic_row(table);
  add_spin_row(table);
  add_graph_rows(table);
}

}  // namespace benchmark
