#include "support/drawing.hpp"

#include "topology/gluing.hpp"

TEST_CASE("a glued run has the cells that its points are glued to, one by one") {
  CHECK(testing::for_all(
      [] {
        std::vector axes(2, axis::folded(any_from(1, 6)));
        for (std::size_t k = one_in(5) ? 2 : 0; k < 2; ++k) {
          axes[k] = one_in(4) ? axis::open(any_from(1, 9)) : axis::wrapped(any_from(1, 9)).from(any_from(-2, 2));
          if (axes[k].ends == gluing::wrapped && one_in(2)) axes[k] = axes[k].flipping(1 - k);
          if (axes[k].ends == gluing::wrapped && k == 0 && one_in(2)) axes[k] = axes[k].shifting(1, any_from(-9, 9));
        }
        const lattice grid(axes, moore);
        any_point place{any_from(-30, 30), any_from(-30, 30)};
        const auto along = any_from<std::size_t>(0, 1);
        detail::glued_run run = detail::glue_run(grid, place, along, 20);
        RC_ASSERT(run.length >= 1 && run.length <= 20);
        for (coordinate k = 0; k < run.length; ++k, ++place[along]) {
          RC_ASSERT(grid.resolve(place) == run.first);
          if (run.first) (*run.first)[run.axis] += run.direction;
        }
      },
      {.trials = 3000}));
  CHECK(detail::glue_run(*klein({3, 1000}).lattice(), {-1, 10}, 1, 5000).length == 990);
}
