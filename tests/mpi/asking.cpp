#include <topolife/pictures.hpp>

#include "mpi/ranks.hpp"

namespace {

std::string picture_bytes(const any_world& w, pictures::image_format format, const pictures::style& look) {
  pictures::recording film(format, look);
  film.add(w);
  return film.bytes();
}

}  // namespace

TEST_CASE("a spread world answers as a whole one does") {
  for (const std::string name : {"torus:150x70", "klein:9x33", "box:5x6x7", "torus:2x2"}) {
    CAPTURE(name);
    const any_space grid = parse_topology(name);
    const any_rule rule = parse_rule("345/2/4");
    const any_world whole = any_world(grid, mixture(4)).renumbered(5) | evolve(rule, 2);
    const any_world start = own_rank() == 0 ? any_world(grid, mixture(4)).renumbered(5) : any_world(grid);
    const any_world spread = mpi::spread(MPI_COMM_WORLD, start) | evolve(rule, 2);

    CHECK(spread.generation() == 7);
    CHECK(last_engine(spread) == engine::dense);
    CHECK((histogram(spread) == histogram(whole)));
    CHECK((bounds(spread) == bounds(whole)));
    CHECK(display(spread) == display(whole));
    for (const auto format : {pictures::image_format::png, pictures::image_format::svg, pictures::image_format::gif})
      CHECK((picture_bytes(spread, format, {.size = 40}) == picture_bytes(whole, format, {.size = 40})));

    const any_cell last = grid.lattice()->extent()->max;
    const any_world changed = spread.with(last, 9);
    CHECK(changed(last) == 9);
    CHECK(spread(last) == whole(last));
    CHECK((spread == whole));
    CHECK((changed != whole));
    CHECK((changed != spread));
    CHECK((changed.with(last, whole(last)) == spread));

    const std::optional<any_world> gathered = mpi::gather(spread);
    CHECK(gathered.has_value() == (own_rank() == 0));
    if (gathered) CHECK((*gathered == whole && gathered->generation() == 7));
  }
}

TEST_CASE("a few cells are dealt out, bounded and gathered") {
  const world whole(torus({3000, 2000}), glider({1495, 998}));
  const auto end = mpi::spread(MPI_COMM_WORLD, whole) | evolve(rules::conway, 24);
  CHECK((bounds(end) == region<point<2>>{{1501, 1004}, {1503, 1006}}));
  CHECK(display(end, {{1500, 1000}, {1510, 1010}}) ==
        display(whole | evolve(rules::conway, 24), {{1500, 1000}, {1510, 1010}}));
  if (const auto gathered = mpi::gather(end)) CHECK((*gathered == world(torus({3000, 2000}), glider({1501, 1004}))));
  CHECK(!bounds(mpi::spread(MPI_COMM_WORLD, world(torus({30, 20})))));
}

TEST_CASE("a world that takes many batches is dealt out and gathered whole") {
  const world whole(torus({4100, 4100}), soup(0.5));
  const auto spread = mpi::spread(MPI_COMM_WORLD, whole);
  CHECK((spread == mpi::spread(MPI_COMM_WORLD, whole.topology(), soup(0.5))));
  if (const auto gathered = mpi::gather(spread)) CHECK((*gathered == whole));
}

TEST_CASE("the shares cover the lattice, and each rank holds little more than its own") {
  constexpr std::int64_t side = 8192;
  const std::size_t bytes_a_share = side * side / 8 / static_cast<std::size_t>(rank_count());
  const scoped_budget budget(5 * bytes_a_share);
  const auto w = mpi::spread(MPI_COMM_WORLD, torus({side, side}), soup(0.5)) | evolve(rules::conway, 20);
  const any_region share = *mpi::share_of(w);
  std::int64_t rows = share.max[1] - share.min[1] + 1;
  MPI_Allreduce(MPI_IN_PLACE, &rows, 1, MPI_INT64_T, MPI_SUM, MPI_COMM_WORLD);
  CHECK(rows == side);
  CHECK(mpi::share_of(mpi::spread(MPI_COMM_WORLD, torus({2, 2}), soup(0.5))).has_value() == (own_rank() < 2));
}
