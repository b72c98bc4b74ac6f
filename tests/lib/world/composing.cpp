// Worlds made from others: each step against its definition, in every form that a world is held in, and the laws.

#include "support/drawing.hpp"

#include "stores/tiled_store.hpp"
#include "stores/tree_store.hpp"

#include <map>
#include <unordered_set>

namespace {

using testing::for_all;
using plane_world = world<point<2>, any_state>;
using cell_states = std::map<point<2>, any_state>;

cell_states states_in(const plane_world& w) {
  cell_states states;
  for (const point<2> cell : live_cells(w)) states[cell] = w(cell);
  return states;
}

/// A few blobs on the plane, as a list, as tiles or as a tree.
plane_world draw_plane_world(const space<point<2>>& plane, int states = 5) {
  cell_states cells;
  for (int blobs = any_from(0, 3); blobs > 0; --blobs) {
    const point<2> corner = point{any_from(-70, 70), any_from(-70, 70)} * (one_in(4) ? 1'000'003 : 1);
    const auto state_of = draw_states(states);
    for (const point<2> cell : box({any_from<coordinate>(1, 70), any_from<coordinate>(1, 6)}).cells())
      cells[corner + cell] = state_of(cell);
  }
  detail::world_data data = detail::access::data(plane_world(plane, cells).renumbered(7));
  if (one_in(3)) data.cells = detail::as_tree(data.cells);
  if (one_in(3)) data.cells = detail::as_tiled(data.cells);
  return detail::access::face<plane_world>(data);
}

space<point<2>> draw_glued_grid() {
  const point<2> size{any_from(1, 140), any_from(1, 40)};
  switch (any_from(0, 3)) {
    case 0: return klein(size);
    case 1: return shifted_torus(size, {any_from(0, 5), 0});
    case 2: return grid({axis::wrapped(size[0] + 3).from(-3), axis::wrapped(size[1]).flipping(0)});
    default: return torus({size[0], size[1]});
  }
}

plane_world draw_world() {
  return one_in(2) ? draw_plane_world(infinite<2>())
                   : plane_world(draw_glued_grid(), draw_states(any_from(2, 200))).renumbered(7);
}

}  // namespace

TEST_CASE("mapped and combine go cell by cell, and mapped composes") {
  CHECK(for_all([] {
    const plane_world one = draw_world();
    const plane_world other =
        one.topology().is_finite() ? plane_world(one.topology(), draw_states(3)) : draw_plane_world(infinite<2>(), 40);
    const auto f = [salt = any_from(0, 9)](any_state state) {
      return static_cast<any_state>(((state * 7) + salt) % 11);
    };
    const auto g = [](any_state state) { return static_cast<any_state>(state * state); };
    const auto h = [](any_state a, any_state b) { return static_cast<any_state>((3 * a) ^ b); };
    RC_ASSERT((one | mapped(f) | mapped(g)) == (one | mapped([&](any_state state) { return g(f(state)); })));

    const plane_world both = combine(one | mapped(f), other, h);
    RC_ASSERT(both.generation() == 7);
    std::int64_t differing = 0;
    cell_states either = states_in(one);
    either.merge(states_in(other));
    for (const auto& [cell, state] : either) {
      RC_ASSERT(both(cell) == h(f(one(cell)), other(cell)));
      differing += both(cell) != background(both) ? 1 : 0;
    }
    RC_ASSERT(one.topology().is_finite() || population(both) == differing);
  }));
}

TEST_CASE("counts, arrays and hashes do not depend on how a world is held") {
  CHECK(for_all([] {
    const plane_world w = draw_world();
    std::array<std::int64_t, 256> counts{};
    for (const auto& [cell, state] : states_in(w)) ++counts.at(state);
    if (w.topology().is_finite()) counts[0] = std::ssize(all_cells(w)) - population(w);
    RC_ASSERT(histogram(w) == counts);

    const auto links = [](point<2> p) { return std::array{p}; };
    const std::hash<plane_world> hash;
    RC_ASSERT(hash(w) == hash(plane_world(infinite<2>(), states_in(w))));
    RC_ASSERT(hash(w) == hash(w | onto(links)));
    RC_ASSERT(hash(w) != hash(w.with({0, 0}, static_cast<any_state>(w({0, 0}) + 1))));

    const region<point<2>> part{{-5, 0}, {any_from(0, 90), 9}};
    std::vector<any_state> bytes(static_cast<std::size_t>(part.max[0] + 6) * 10);
    copy_states(w, bytes, part);
    RC_ASSERT(from_states(w.topology(), bytes, part) == (w | cropped(part)));
    if (!w.topology().is_finite()) return;
    bytes.assign(all_cells(w).size(), 255);
    copy_states(w, bytes);
    RC_ASSERT(std::ranges::equal(bytes, all_cells(w), {}, {}, w));
    RC_ASSERT(from_states(w.topology(), bytes) == w);
  }));
}

TEST_CASE("a move takes each cell where its definition says") {
  CHECK(for_all(
      [] {
        const plane_world w = draw_world();
        const point<2> by = point{any_from(-200, 200), any_from(-200, 200)} * (one_in(3) ? 1'000'000'007 : 1);
        const lattice grid = *w.topology().lattice();
        RC_ASSERT((w | moved(by)) == (w | carried([&](point<2> p) { return point<2>(*grid.resolve(p + by)); })));

        const point<2> twice_middle = grid.extent() ? point<2>(grid.extent()->min + grid.extent()->max) : point<2>{};
        RC_ASSERT((w | mirrored(0)) == (w | carried([&](point<2> p) { return point{twice_middle[0] - p[0], p[1]}; })));
        RC_ASSERT((w | turned(-2)) == (w | carried([&](point<2> p) { return twice_middle - p; })));
        if (!grid.extent()) RC_ASSERT((w | turned(1)) == (w | carried([](point<2> p) { return point{-p[1], p[0]}; })));
      },
      {.trials = 100}));
}

TEST_CASE("a move in a box keeps the cells that it can, or names one that would leave") {
  CHECK(for_all([] {
    const auto room =
        grid({axis::open(any_from(30, 200)), axis::wrapped(any_from(1, 30)), axis::open(any_from(9, 20)).from(-4)});
    const auto w = world(room, soup(0.5)) | cropped({{10, 0, -1}, {20, 29, 1}});
    const point<3> by{any_from(-13, 13), any_from(-50, 50), any_from(-4, 4)};
    const auto by_definition =
        carried([&](point<3> p) { return point<3>(room.lattice()->resolve(p + by).value_or(p + by)); });
    const bool leaves = message_of([&] { return w | by_definition; }) != "nothing";
    return leaves ? message_of([&] { return w | moved(by); }).find("would go to") != std::string::npos
                  : (w | moved(by)) == (w | by_definition);
  }));
}

TEST_CASE("moves commute with evolve, on every tiling") {
  const auto rule = [](bool alive, int live) { return live == 1 || (alive && live == 3); };
  std::vector<stencil> shapes{hexagonal_rows};
  for (const tiling_name& name : tiling_names()) shapes.push_back(tiling(name.figure, across::corners));
  for (const stencil& shape : shapes) {
    CAPTURE(shape.name());
    const auto start = patch(infinite<2>(shape), 2, soup(0.5, 3)) | moved({12, -24});
    const auto commutes = [&](const auto& move) {
      return (start | move | evolve(rule, 3)) == (start | evolve(rule, 3) | move) && (start | move) != start;
    };
    CHECK(commutes(moved({-36, 12})));
    CHECK(commutes(turned(1)));
    CHECK((start | turned(5) | turned(7)) == start);
    CHECK((message_of([&] { return start | mirrored(0); }) != "nothing" || commutes(mirrored(0))));
  }

  CHECK(for_all([&] {
    const coordinate side = any_from(1, 20);
    const auto start = world(torus({side, side}, one_in(2) ? stencil(hexagonal) : stencil(moore)), soup(0.4, 1));
    const auto move = turned(any_from(-6, 6)) | moved({any_from(-30, 30), any_from(-30, 30)});
    RC_ASSERT((start | move | evolve(rule, 2)) == (start | evolve(rule, 2) | move));

    const auto solid = patch(infinite<3>(), 2, soup(0.3, 2)) | evolve(rule, 1, {.engine = engine::hashlife});
    const auto tumble =
        turned(any_from(0, 3), 2, any_from(0U, 1U)) | mirrored(any_from(0U, 2U)) | moved({any_from(-20, 20), 3, -9});
    RC_ASSERT((solid | tumble) == (world(solid.topology(), live_cells(solid)) | tumble));
    RC_ASSERT((solid | tumble | evolve(rule)) == (solid | evolve(rule) | tumble));
  }));
}

TEST_CASE("a tree of more cells than memory could hold is combined, moved and counted") {
  const auto vast =
      world(infinite<2>(), {{0, 0}}) | evolve(rules::life_like({1, 3, 5, 7}, {1, 3, 5, 7}), (1 << 20) - 1);
  const std::int64_t cells = population(vast);
  REQUIRE(cells > 1'000'000'000'000);
  CHECK((vast | turned(1)) == vast);
  CHECK((vast | moved({12345, -999}) | mirrored(1) | moved({-12345, -999})) == vast);
  CHECK(population(overlay(vast, vast | moved({1 << 22, 1}))) == 2 * cells);
  CHECK(population(vast | mapped([](bool alive) { return alive ? 6 : 0; }), 6) == cells);
  CHECK(2 * population(vast | cropped({{1, -(1 << 20)}, {1 << 20, 1 << 20}})) +
            population(vast | cropped({{0, -(1 << 20)}, {0, 1 << 20}})) ==
        cells);
  CHECK(std::unordered_set{vast, vast | mirrored(0), vast | moved({1, 0})}.size() == 2);
}

TEST_CASE("an endless world is combined and moved lazily") {
  const auto endless = world(infinite<2>(), soup(0.4, 5));
  const auto near = endless | cropped({{-90, -90}, {90, 90}});
  const auto step =
      evolve(rules::conway, 2) | turned(1) | moved({1, -1}) | mapped(std::logical_not{}) | mapped(std::logical_not{});
  auto lazily = endless;
  auto eagerly = near;
  for (int turn = 0; turn < 20; ++turn) std::tie(lazily, eagerly) = std::pair(lazily | step, eagerly | step);
  const region<point<2>> middle{{-8, -8}, {8, 8}};
  CHECK((lazily | cropped(middle)) == (eagerly | cropped(middle)));
  CHECK(population(combine(lazily, eagerly, std::not_equal_to{}) | cropped(middle)) == 0);
  CHECK((endless | onto(torus({9, 9}))) == world(torus({9, 9}), soup(0.4, 5)));

  const auto strip = world(grid({axis::wrapped(4).flipping(1), axis::unbounded()}), soup(0.5));
  const region<point<2>> piece{{0, -9}, {3, 9}};
  CHECK((strip | moved({1, 2}) | cropped(piece)) ==
        (strip | cropped({{0, -20}, {3, 20}}) | moved({1, 2}) | cropped(piece)));

  const auto line = [](int cell) { return std::array{cell - 1, cell + 1}; };
  const auto inverse = world(line, {3}) | mapped(std::logical_not{});
  CHECK((inverse(4) && !inverse(3)));
  CHECK(background(world(infinite<2>()) | mapped(std::logical_not{})));
}

TEST_CASE("a step that has no meaning for a world says why") {
  const auto corner = world(box({5, 3}), {{4, 0}});
  CHECK_REFUSED("(4, 0) would go to (5, 0)", corner | moved({1, 0}));
  CHECK_REFUSED("would go to", corner | turned(1));
  CHECK_REFUSED("would go to", world(torus({9, 3}), {{0, 0}}) | turned(1));
  CHECK_REFUSED("does not take the tiling to itself", world(box({4, 3})) | turned(1));
  CHECK_REFUSED("does not take the tiling to itself", world(infinite<2>(triangular)) | moved({1, 0}));
  CHECK_REFUSED("does not take the tiling to itself", world(infinite<2>(tiling("snub-hexagonal"))) | mirrored(0));
  CHECK_REFUSED("name two axes", world(infinite<3>()) | turned(1));
  CHECK_REFUSED("should have 2 coordinates", corner | moved({1, 0, 0}));
  CHECK_REFUSED("out of range", world(infinite<2>(), {{5, 0}}) | moved({coordinate_limit - 1, 0}));
  CHECK_REFUSED("land on one", world(sphere(4), soup(1)) | moved({1, 0}));
  CHECK_REFUSED("would go to", world(box({unbounded, 4}), soup(0.5)) | moved({0, 1}));
  CHECK_REFUSED("different topologies", overlay(corner, world(box({3, 5}))));
  CHECK_REFUSED("(4, 0) is not in the topology", corner | onto(torus({3, 3})));
  CHECK_REFUSED("infinitely many", world(infinite<2>(), soup(0.5)) | carried(std::identity{}));
  CHECK_REFUSED("which is the background", population(world(infinite<2>()), false));
  CHECK_REFUSED("has 14 values, but the topology has 15 cells",
                from_states(corner.topology(), std::vector<any_state>(14)));
}

TEST_CASE("onto a space of more dimensions, the new coordinates are 0") {
  const auto flat = world(infinite<2>(), picture({".a", "b."}, ".ab", {1, 2})).renumbered(7);
  const std::map<point<3>, any_state> raised{{{2, 2, 0}, 1}, {{1, 3, 0}, 2}};
  CHECK((flat | onto(infinite<3>())) == world(infinite<3>(), raised));
  CHECK((flat | onto(torus({5, 5, 5}))) == world(torus({5, 5, 5}), raised));
  CHECK((flat | onto(infinite<3>())).generation() == 7);
  CHECK(population(any_world(flat) | onto(any_space(infinite<4>()))) == 2);
  const auto column = [](point<3> p) { return std::array{p - point{0, 0, 1}, p + point{0, 0, 1}}; };
  CHECK((flat | onto(column)) == world(column, raised));

  const auto endless = world(infinite<2>(), [](point<2>) { return true; });
  CHECK(states_of(endless | onto(infinite<3>()), {{9, -9, 0}, {9, -9, 1}}) == std::vector{true, false});
  CHECK(population(endless | onto(box({4, 3, 2}))) == 12);

  CHECK_REFUSED("(1, 3, 0) is not in the topology", flat | onto(box({3, 3, 3})));
  CHECK_REFUSED("3 dimensions", any_world(world(infinite<3>(), raised)) | onto(infinite<2>()));
}
