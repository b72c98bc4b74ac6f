// States that are not bytes, and links with weights, each beside a plain loop. Sums of floats agree only to rounding,
// so each side gives the logarithm of its total, to two places.
#include <topolife/core.hpp>
#include <topolife/topologies.hpp>

#include "networks.hpp"
#include "rows.hpp"

#include <cmath>
#include <numeric>

namespace benchmark {
namespace {

using namespace topolife;
using namespace topolife::topologies;

const evolve_options alone{.threads = 1};

std::int64_t roughly(double sum) { return std::llround(100 * std::log(sum)); }

/// A square torus whose rim has copies of the cells across each seam.
template <cell_state State>
class rimmed_torus {
 public:
  template <std::invocable<point<2>> Start>
  rimmed_torus(std::ptrdiff_t side, std::ptrdiff_t rim, const Start& start)
      : side_(side), rim_(rim), now_(static_cast<std::size_t>(pitch() * pitch())), next_(now_) {
    for (std::ptrdiff_t y = 0; y < side; ++y) {
      for (std::ptrdiff_t x = 0; x < side; ++x) row(now_, y)[x] = start(point<2>{x, y});
    }
  }

  std::ptrdiff_t pitch() const { return side_ + (2 * rim_); }

  template <std::invocable<const State*, State*> StepRow>
  void run(int steps, const StepRow& step_row) {
    for (; steps > 0; --steps, now_.swap(next_)) {
      for (std::ptrdiff_t y = -rim_; y < side_ + rim_; ++y) {
        const State* const from = row(now_, (y + side_) % side_);
        if (y < 0 || y >= side_) std::copy_n(from, side_, row(now_, y));
        std::copy_n(from, rim_, row(now_, y) + side_);
        std::copy_n(from + side_ - rim_, rim_, row(now_, y) - rim_);
      }
      for (std::ptrdiff_t y = 0; y < side_; ++y) step_row(row(now_, y), row(next_, y));
    }
  }

  template <std::invocable<State> Term>
  double sum(const Term& term) {
    double whole = 0;
    for (std::ptrdiff_t y = 0; y < side_; ++y)
      whole = std::transform_reduce(row(now_, y), row(now_, y) + side_, whole, std::plus<double>{}, term);
    return whole;
  }

 private:
  State* row(std::vector<State>& cells, std::ptrdiff_t y) const { return cells.data() + ((y + rim_) * pitch()) + rim_; }

  std::ptrdiff_t side_;
  std::ptrdiff_t rim_;
  std::vector<State> now_;
  std::vector<State> next_;
};

template <std::invocable Ours, std::invocable Plain>
row value_row(std::string name, Ours ours, Plain plain) {
  return {std::move(name), [=] { return timed(ours); }, "plain loop", [=] { return timed(plain); }};
}

struct chemicals {
  float food = 0;
  float eater = 0;

  bool operator==(const chemicals&) const = default;
};

/// Gray and Scott's reaction, given the neighbours' mean.
chemicals reacted(chemicals self, chemicals mean) {
  const float eaten = self.food * self.eater * self.eater;
  return {self.food + (0.64F * (mean.food - self.food)) - eaten + (0.035F * (1 - self.food)),
          self.eater + (0.32F * (mean.eater - self.eater)) + eaten - (0.095F * self.eater)};
}

constexpr auto reaction = [](chemicals self, const neighbourhood<chemicals>& around) {
  const float share = 1 / static_cast<float>(around.size());
  return reacted(self, {share * around.sum(&chemicals::food), share * around.sum(&chemicals::eater)});
};

chemicals seeded_if(bool is_seeded) { return is_seeded ? chemicals{0.5F, 0.25F} : chemicals{1, 0.001F}; }

constexpr auto squares = [](point<2> p) { return seeded_if(p[0] % 32 < 8 && p[1] % 32 < 8); };

std::int64_t react_on_torus(coordinate side, int steps, unsigned threads) {
  const auto start = world(torus({side, side}, von_neumann), squares);
  return roughly(total(start | evolve(reaction, steps, {.threads = threads}), &chemicals::eater));
}

void add_struct_rows(std::vector<row>& table) {
  constexpr std::ptrdiff_t side = 256;
  table.push_back(value_row(
      "struct-grid", [] { return react_on_torus(side, 1000, 1); },
      [] {
        rimmed_torus<chemicals> cells(side, 1, squares);
        cells.run(1000, [pitch = cells.pitch()](const chemicals* __restrict now, chemicals* __restrict next) {
          for (const chemicals* here = now; here != now + side; ++here) {
            const auto mean = [&](float chemicals::* part) {
              return 0.25F * (here[-pitch].*part + here[-1].*part + here[1].*part + here[pitch].*part);
            };
            *next++ = reacted(*here, {mean(&chemicals::food), mean(&chemicals::eater)});
          }
        });
        return roughly(cells.sum([](chemicals one) { return one.eater; }));
      }));

  table.push_back({"struct-threads", [] { return timed([] { return react_on_torus(2048, 100, 2); }); }, "one thread",
                   [] { return timed([] { return react_on_torus(2048, 100, 1); }); }, true});

  static constexpr auto bands = [](int tile) { return seeded_if(tile % 2000 < 600); };
  const auto ours = [] {
    const space<int> globe = geodesic(80);
    return timed([&] { return roughly(total(world(globe, bands) | evolve(reaction, 300, alone), &chemicals::eater)); });
  };
  const auto plain = [] {
    const flat_links links = geodesic(80).links();
    return timed([&] {
      std::vector<chemicals> now(links.starts.size() - 1);
      for (int tile = 0; chemicals & one : now) one = bands(tile++);
      std::vector<chemicals> next(now.size());
      for (int step = 0; step < 300; ++step, now.swap(next)) {
        for (std::size_t tile = 0; tile < now.size(); ++tile) {
          chemicals sum;
          for (const std::uint32_t other : links[tile])
            sum = {sum.food + now[other].food, sum.eater + now[other].eater};
          const float share = 1 / static_cast<float>(links[tile].size());
          next[tile] = reacted(now[tile], {share * sum.food, share * sum.eater});
        }
      }
      return roughly(
          std::transform_reduce(now.begin(), now.end(), 0.0, std::plus<double>{}, std::mem_fn(&chemicals::eater)));
    });
  };
  table.push_back({"struct-mesh", ours, "plain loop", plain});
}

/// The plain loop is told how much room and time the pile needs.
row sandpile_row() {
  static constexpr int grains = 1 << 14;
  static constexpr int steps = 3695;
  static constexpr std::ptrdiff_t side = 128;
  const auto ours = [] {
    const auto toppling = [](int self, const neighbourhood<int>& around) {
      return (self & 3) + around.sum([](int other) { return other >> 2; });
    };
    const auto pile = world<point<2>, int>(infinite<2>(von_neumann)).with({0, 0}, grains) | until_still(toppling);
    return population(pile) + pile.generation();
  };
  return value_row("integers-plane", ours, [] {
    rimmed_torus<int> cells(side, 1, [](point<2> p) { return p == point{side / 2, side / 2} ? grains : 0; });
    cells.run(steps, [pitch = cells.pitch()](const int* __restrict now, int* __restrict next) {
      for (std::ptrdiff_t x = 0; x < side; ++x)
        next[x] = (now[x] & 3) + (now[x - pitch] >> 2) + (now[x - 1] >> 2) + (now[x + 1] >> 2) + (now[x + pitch] >> 2);
    });
    return std::llround(cells.sum([](int held) { return held != 0; })) + steps;
  });
}

row network_row() {
  static constexpr int steps = 200;
  static constexpr auto firing = [](double self, double input) { return (0.5 * self) + (1 / (1 + input)); };
  static constexpr auto charge = [](int node) { return static_cast<double>(node % 10); };
  static constexpr auto make = [] {
    return weighted(graph(grow_network(50'000)), [](int one, int other) { return 0.01 * (1 + ((one + other) % 7)); });
  };
  const auto ours = [] {
    const space<int> network = make();
    return timed([&] { return roughly(total(world(network, charge) | evolve(firing, steps, alone))); });
  };
  const auto plain = [] {
    const space<int> network = make();
    const flat_links links = network.links();
    return timed([&] {
      std::vector<double> now;
      for (const int node : network.cells()) now.push_back(charge(node));
      std::vector<double> next(now.size());
      for (int step = 0; step < steps; ++step, now.swap(next)) {
        for (std::size_t node = 0; node < now.size(); ++node) {
          double input = 0;
          for (std::size_t link = links.starts[node]; link < links.starts[node + 1]; ++link)
            input += links.weights[link] * now[links.neighbours[link]];
          next[node] = firing(now[node], input);
        }
      }
      return roughly(std::reduce(now.begin(), now.end()));
    });
  };
  return {"weights-network", ours, "plain loop", plain};
}

/// A rule like Lenia's, whose kernel is one ring.
row kernel_row(int radius) {
  static constexpr std::ptrdiff_t side = 256;
  static constexpr int steps = 40;
  const auto kernel = [radius] {
    const auto ring = [radius](point<2> offset) {
      const double r = std::hypot(offset[0], offset[1]) / radius;
      return r < 1 ? std::pow(4 * r * (1 - r), 4) : 0;
    };
    const stencil raw = weighted(circular(radius), ring);
    const double whole = std::reduce(raw.weights_of_class(0).begin(), raw.weights_of_class(0).end());
    return weighted(raw, [whole](point<2> /*offset*/) { return 1 / whole; });
  };
  static constexpr auto growing = [](float self, float sum) {
    const float distance = (sum - 0.26F) / 0.108F;
    const float bump = std::max(0.0F, 1 - (distance * distance));
    return std::clamp(self + (0.2F * bump * bump * bump * bump) - 0.1F, 0.0F, 1.0F);
  };
  static constexpr auto waves = [](point<2> p) {
    return 0.26F +
           (0.2F * std::sin(0.098175F * static_cast<float>(p[0])) * std::sin(0.147262F * static_cast<float>(p[1])));
  };
  const auto ours = [kernel] {
    return roughly(total(world(torus({side, side}, kernel()), waves) | evolve(growing, steps, alone)));
  };
  return value_row("weights-radius-" + std::to_string(radius), ours, [kernel, radius] {
    rimmed_torus<float> cells(side, radius, waves);
    const stencil shape = kernel();
    std::vector<std::pair<std::ptrdiff_t, float>> taps;
    for (const any_point& offset : shape.offsets(2))
      taps.emplace_back((offset[1] * cells.pitch()) + offset[0], shape.weights_of_class(0)[taps.size()]);
    cells.run(steps, [&taps](const float* __restrict now, float* __restrict next) {
      std::array<float, side> sums{};
      for (const auto& [distance, weight] : taps) {
        const float* const column = now + distance;
        for (std::size_t x = 0; x < sums.size(); ++x) sums[x] += weight * column[x];
      }
      std::transform(now, now + side, sums.begin(), next, growing);
    });
    return roughly(cells.sum(std::identity{}));
  });
}

}  // namespace

void add_value_rows(std::vector<row>& table) {
  add_struct_rows(table);
  table.push_back(sandpile_row());
  table.push_back(network_row());
  table.push_back(kernel_row(13));
  table.push_back(kernel_row(27));
}

}  // namespace benchmark
