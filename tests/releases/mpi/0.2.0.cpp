// Uses every public signature of topolife::mpi in release 0.2.0. It is never edited to suit a later one.
#include <topolife/core.hpp>
#include <topolife/mpi.hpp>
#include <topolife/rules.hpp>
#include <topolife/topologies.hpp>

using namespace topolife;

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  const auto grid = topologies::torus({20, 20});
  const world<point<2>> whole(grid, soup(0.5));
  const world<point<2>> drawn = mpi::spread(MPI_COMM_WORLD, grid, soup(0.5));
  const world<point<2>> dealt = mpi::spread(MPI_COMM_WORLD, whole);
  const std::optional<world<point<2>>> gathered = mpi::gather(drawn | evolve(rules::conway, 3));
  const std::optional<any_region> share = mpi::share_of(dealt);

  const std::filesystem::path file = "release-0.2.0.h5";
  mpi::save_checkpoint(file, {drawn, rules::conway});
  const document opened = mpi::open_file(MPI_COMM_WORLD, file);
  const document changed = mpi::open_file(MPI_COMM_WORLD, file, {.rule = "B36/S23"}, reading_options{});
  const world<point<2>, any_state> cells = mpi::open_cells(MPI_COMM_WORLD, file, grid);

  const bool holds = drawn == dealt && population(opened.world) == population(whole) && cells == as<any_state>(whole) &&
                     changed.rule.name() == "B36/S23" && share.has_value() &&
                     (!gathered || *gathered == (whole | evolve(rules::conway, 3)));
  if (gathered) std::filesystem::remove(file);
  MPI_Finalize();
  return holds ? 0 : 1;
}
