// Time and chance in a user's own rule.

#include "support/drawing.hpp"

#include "base/random/draws.hpp"

#include <cmath>
#include <numeric>

namespace {

constexpr auto life = [](bool alive, int live) { return live == 3 || (alive && live == 2); };

const auto coin = [](bool, int, moment now) { return now.chance(0.5); };

/// How many standard deviations the agreement between two fields of fair coins is from a half.
double bias_between(const std::vector<bool>& one, const std::vector<bool>& other) {
  const double alike = std::transform_reduce(one.begin(), one.end(), other.begin(), 0.0, std::plus{}, std::equal_to{});
  const auto count = static_cast<double>(one.size());
  return std::abs(alike - (count / 2)) / std::sqrt(count / 4);
}

}  // namespace

TEST_CASE("the generator gives ARS's published value, and the processor's AES instructions agree with it") {
  using detail::ars::block;
  CHECK(detail::ars::generate({}, {}, 10) == block{0x506401ef8d73ee19, 0x0cbe9c0d13c2dbe4});

  const auto stream = detail::draw_stream::of(42, -5, 3);
  std::array<block, detail::digits_at_once> digits{};
  detail::draw_digits(stream, 0xfedcba9876543210, 8, digits);
  for (std::size_t k = 0; k < digits.size(); ++k)
    CHECK(digits[k] == detail::ars::generate({0xfedcba9876543210, 8 + k}, stream.keys[0]));
}

TEST_CASE("the values of draws never change") {
  const auto dice = [](int, int, moment now) { return now.chance(0.3) ? 9 : now.pick(6); };
  const auto rolled =
      as<int>(world(grid({axis::open(12).from(-4), axis::open(2)}))).renumbered(5) | evolve(seeded(dice, 42));
  CHECK(display(rolled, {.alive = "1", .dead = "0"}) == "199110111991\n399229094045");
}

TEST_CASE("draws are uncorrelated between neighbours, generations, seeds, draws and the soup") {
  const auto board = torus({512, 512});
  const auto field = [](const world<point<2>>& w, point<2> by = {}) {
    std::vector<bool> values;
    for (const point<2> cell : all_cells(w)) values.push_back(w(point<2>(*w.topology().lattice()->resolve(cell + by))));
    return values;
  };
  const auto drawn = world(board) | evolve(seeded(coin, 1));
  const std::vector<bool> first = field(drawn);

  CHECK(bias_between(first, field(world(board))) < 4);
  for (const point<2> by : {point{1, 0}, point{0, 1}, point{1, 1}, point{32, 0}, point{128, 0}})
    CHECK(bias_between(first, field(drawn, by)) < 4);
  CHECK(bias_between(first, field(drawn | evolve(seeded(coin, 1)))) < 4);
  CHECK(bias_between(first, field(world(board) | evolve(seeded(coin, 2)))) < 4);
  CHECK(bias_between(first, field(world(board, soup(0.5, 1)))) < 4);
  const auto second_coin = [](bool, int, moment now) { return now.chance(1) && now.chance(0.5); };
  CHECK(bias_between(first, field(world(board) | evolve(seeded(second_coin, 1)))) < 4);
}

TEST_CASE("a rule is told the generation of the world that it reads") {
  const auto stamp = [](int, int, moment now) {
    return static_cast<int>((now.generation() % 50) + 100) + now.phase(3);
  };
  const auto start = as<int>(world(torus({3, 3}))).renumbered(-7);
  CHECK((start | evolve(stamp))({0, 0}) == 93 + 2);
  CHECK((start | evolve(stamp, 19))({0, 0}) == 111 + 2);
}

TEST_CASE("a rule with a period keeps laps, cycles and HashLife") {
  const auto every_third = [](bool alive, int live, moment now) {
    return now.phase(3) == 1 ? life(alive, live) : alive;
  };
  const auto ship = world(infinite<2>(), glider());
  const auto far = ship | evolve(every_third, 12'000'000'000);
  CHECK(last_engine(far) == engine::hashlife);
  CHECK(far == world(infinite<2>(), glider({1'000'000'000, 1'000'000'000})));
  CHECK(find_cycle(ship, every_third) == cycle{0, 12, {1, 1}});

  const auto lapping = world(torus({8, 8}), glider());
  CHECK((lapping | evolve(every_third, (96 * 1'000'000'000'000) + 12)) == world(lapping.topology(), glider({1, 1})));
  CHECK(find_cycle(lapping, every_third)->period == 96);
}

TEST_CASE("a world that stands still is not taken to stay so, if the rule may yet change it") {
  const auto at_last = [](bool alive, int, moment now) { return alive && now.generation() != 2999; };
  const auto rarely = [](bool alive, int, moment now) { return alive && !now.chance(0.004); };
  const auto line = [](int cell) { return std::array{cell - 1, cell + 1}; };
  for (const any_space& where :
       {any_space(torus({4, 4})), any_space(infinite<2>()), any_space(finite({0, 1, 2}, line))}) {
    const any_world start = patch(where, 1, soup(1));
    CHECK(population(start | evolve(at_last, 2999)) > 0);
    CHECK(population(start | evolve(at_last, 3000)) == 0);
    CHECK(population(start | evolve(rarely, 5000)) == 0);
    CHECK(!find_cycle(start, at_last, 100));
    CHECK(!find_cycle(start, rarely, 100));
  }
}

TEST_CASE("a world stays listed just as long as the rule cannot wake empty space") {
  const auto start = world(infinite<2>(), glider());
  const auto later = [](bool alive, int, moment now) { return alive || (now.generation() == 20 && now.chance(0.1)); };
  CHECK(population(start | evolve(later, 20)) == 5);
  CHECK_REFUSED("infinitely many", population(start | evolve(later, 21)));
  const auto window = states_of(start | evolve(later, 21), box({40, 40}).cells());
  CHECK(
      std::ranges::equal(window, states_of(world(box({40, 40}), glider()) | evolve(later, 21), box({40, 40}).cells())));
}

TEST_CASE("a draw or a phase that makes no sense is refused") {
  const auto start = world(torus({3, 3}));
  CHECK_REFUSED("from 0 to 1, not 1.5", start | evolve([](bool, int, moment now) { return now.chance(1.5); }));
  CHECK_REFUSED("at least 1", start | evolve([](bool, int, moment now) { return now.pick(0) == 0; }));
  CHECK_REFUSED("needs a period", start | evolve([](bool, int, moment now) { return now.phase(0) == 0; }));
}
