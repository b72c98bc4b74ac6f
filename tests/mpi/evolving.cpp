#include "mpi/ranks.hpp"

#include <random>

namespace {

void check_agreement(const any_space& grid, const any_rule& rule, std::int64_t steps, int states = 2,
                     engine judge = engine::reference) {
  const any_world whole(grid, mixture(states));
  const any_world spread = mpi::spread(MPI_COMM_WORLD, grid, mixture(states));
  const any_world expected = whole | evolve(rule, steps, {.engine = judge, .threads = 1});
  const any_world found = spread | evolve(rule, 1, {.threads = 1}) | evolve(rule, steps - 1, {.threads = 1});
  CHECK((states_of(found) == states_of(expected)));
  CHECK(found.generation() == steps);
  CHECK(population(found) == population(expected));
  CHECK((states_of(spread) == states_of(whole)));
}

/// Any lengths, origins, flips and shifts, in one to three dimensions.
std::vector<axis> random_axes(std::mt19937& random) {
  const auto below = [&random](int count) { return static_cast<coordinate>(random() % static_cast<unsigned>(count)); };
  const auto dimensions = static_cast<std::size_t>(1 + below(3));
  if (dimensions == 2 && below(5) == 0) {
    const coordinate side = 1 + below(14);
    return {axis::folded(side).from(below(9) - 4), axis::folded(side)};
  }
  std::vector<axis> axes;
  bool has_shift = false;
  for (std::size_t number = 0; number < dimensions; ++number) {
    const coordinate length = 1 + below(dimensions == 3 ? 7 : 28);
    axis along = (below(3) == 0 ? axis::open(length) : axis::wrapped(length)).from(below(21) - 10);
    const std::size_t other = (number + 1) % dimensions;
    if (along.ends == gluing::wrapped && other != number) {
      if (below(3) == 0) along = along.flipping(other);
      if (below(3) == 0 && !std::exchange(has_shift, true)) along = along.shifting(other, below(9) - 4);
    }
    axes.push_back(along);
  }
  return axes;
}

}  // namespace

TEST_CASE("any gluing gives the world that the reference gives") {
  std::mt19937 random(1);
  const auto parity = [](bool alive, int live) { return (live + (alive ? 1 : 0)) % 2 != 0; };
  for (int trial = 0; trial < 120; ++trial) {
    CAPTURE(trial);
    const std::vector<axis> axes = random_axes(random);
    const int radius = 1 + static_cast<int>(random() % 3);
    check_agreement(space_of(axes, stencil::ball(stencil::norm::manhattan, radius)), parity, 3);
  }
}

TEST_CASE("so does every kind of rule, on every named surface") {
  const std::vector<std::pair<std::string, int>> rules{{"B3/S23", 2},
                                                       {"B2-a3i/S12k", 2},
                                                       {"B02/S1", 2},
                                                       {"345/2/4", 4},
                                                       {"B2/S34H", 2},
                                                       {"R3,C0,M1,S9..20,B10..16,NM", 2},
                                                       {"B3/S23|B36/S125", 2},
                                                       {"noisy(asynchronous(B3/S23,0.7,1),0.05,2)", 2},
                                                       {"second-order(B3/S23)", 4},
                                                       {"M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", 2}};
  for (const std::string name :
       {"torus:20x6", "box:10x12", "klein:26x8", "moebius:10x14", "projective:10x10", "sphere:10"}) {
    for (const auto& [rule, states] : rules) {
      if (rule.ends_with('H') && !name.starts_with("torus") && !name.starts_with("box")) continue;
      CAPTURE(name);
      CAPTURE(rule);
      const setting where = parse_setting({name, "", rule});
      check_agreement(where.topology, where.rule, 4, states);
    }
  }
  check_agreement(parse_topology("torus:12x24", "3.6.3.6"), parse_rule("B2/S12"), 4);
  check_agreement(parse_topology("torus:3x4x3x5"), parse_rule("B3/S23"), 2);
}

TEST_CASE("a thick share takes several steps on one halo") {
  const auto lopsided = [](bool self, neighbourhood<bool> around) {
    return (around.at({1, -1}) != around.at({0, 1})) != (self && around.size() == 8);
  };
  for (const axis& cut : {axis::wrapped(1303).from(-7), axis::open(1303)}) {
    check_agreement(space_of({axis::wrapped(70), cut}), lopsided, 23, 2, engine::dense);
    check_agreement(space_of({cut, axis::open(5)}), lopsided, 23, 2, engine::dense);
    check_agreement(space_of({axis::wrapped(9), cut}), rules::noisy(rules::conway, 0.1), 9, 2, engine::dense);
  }
  check_agreement(parse_topology("torus:6x1400", "triangle"), parse_rule("B45/S34"), 20, 2, engine::dense);
}

TEST_CASE("a user's functions are asked only about cells of the lattice") {
  const any_space grid = space_of({axis::wrapped(27).flipping(1), axis::wrapped(9)});
  const auto pattern = [grid](point<2> cell) {
    grid.number_of(cell);  // It throws for any other point.
    return (cell[0] * cell[1]) % 3 == 0;
  };
  const auto by_place = [pattern](point<2> cell, bool self, neighbourhood<bool> around) {
    return around.count(true) == (pattern(cell) ? 2 : 3) || (self && around[7]);
  };
  check_agreement(grid, by_place, 5);
  check_agreement(grid, rules::asynchronous(by_place, 0.5), 5);
  check_agreement(grid, rules::where(pattern, rules::conway, parse_rule("B2/S")), 5);
  CHECK(population(mpi::spread(MPI_COMM_WORLD, space<point<2>>(grid), pattern)) == 135);
}

TEST_CASE("a rule that declares nothing may reach new states on one rank first") {
  const auto climbing = [](any_state self, neighbourhood<any_state> around) {
    return static_cast<any_state>(around.at({0, -1}) != 0 ? around.at({0, -1}) + 1 : self);
  };
  const any_world whole(parse_topology("torus:6x30"), std::vector<any_cell>{point{2, 1}});
  const any_world found = mpi::spread(MPI_COMM_WORLD, whole) | evolve(climbing, 40);
  CHECK((states_of(found) == states_of(whole | evolve(climbing, 40))));
}

TEST_CASE("what fails on one rank throws on all, and the world can still be used") {
  const auto start = mpi::spread(MPI_COMM_WORLD, torus({8, 20}), soup(0.5));
  const auto fussy = [](point<2> cell, bool self, neighbourhood<bool> /*around*/, moment now) {
    if (cell == point{3, 19} && now.generation() == 2) throw std::runtime_error("not here");
    return self;
  };
  CHECK_REFUSED("not here", start | evolve(fussy, 5));
  CHECK(population(start) == population(world(torus({8, 20}), soup(0.5))));

  const scoped_budget small(own_rank() == rank_count() - 1 ? 1 << 16 : 1 << 30);
  CHECK_THROWS_AS(std::ignore = mpi::spread(MPI_COMM_WORLD, torus({4000, 4000}), soup(0.5)), limit_error);
}

TEST_CASE("one rank's stop ends the run on all, at one generation") {
  std::stop_source stop;
  const auto stop_soon = [&stop](std::int64_t /*generation*/) {
    if (own_rank() == rank_count() - 1) stop.request_stop();
  };
  const auto end = mpi::spread(MPI_COMM_WORLD, torus({20, 20}), soup(0.4)) |
                   evolve(rules::conway, std::int64_t{1} << 50, {.progress = stop_soon, .stop = stop.get_token()});
  CHECK((end == (world(torus({20, 20}), soup(0.4)) | evolve(rules::conway, end.generation()))));
}

TEST_CASE("mistakes are named") {
  const auto w = mpi::spread(MPI_COMM_WORLD, torus({8, 20}), soup(0.5));
  CHECK_REFUSED("unbounded", mpi::spread(MPI_COMM_WORLD, infinite<2>(), soup(0.5)));
  CHECK_REFUSED("no lattice", mpi::spread(MPI_COMM_WORLD, parse_topology("geodesic:1"), soup(0.5)));
  CHECK_REFUSED("mpi::gather", live_cells(w));
  CHECK_REFUSED("mpi::gather", find_cycle(w, rules::conway));
  CHECK_REFUSED("mpi::gather", w | moved({1, 0}));
  CHECK_REFUSED("spread already", mpi::spread(MPI_COMM_WORLD, w));
  CHECK_REFUSED("mpi::spread", mpi::gather(world(torus({8, 20}))));

  const any_space ragged = space_of({axis::wrapped(9).shifting(1, 2), axis::open(9)});
  const auto by_degree = [](bool /*self*/, neighbourhood<bool> around) { return around.size() == 8; };
  CHECK_REFUSED("only counts", mpi::spread(MPI_COMM_WORLD, ragged, soup(0.5)) | evolve(by_degree));
  if (rank_count() == 1) return;
  CHECK_REFUSED("the same calls", w | evolve(rules::noisy(rules::conway, 0.1, static_cast<unsigned>(own_rank()))));
  CHECK_REFUSED("the same calls", w({own_rank(), 0}));
  CHECK_REFUSED("the same calls", own_rank() == 0 ? population(w) : (w | evolve(rules::conway)).generation());
}
