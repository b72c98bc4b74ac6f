#include "mpi/ranks.hpp"

#include <fstream>

namespace {

namespace fs = std::filesystem;

/// Rank 0's folder, which lasts until every rank is done with it.
struct shared_folder {
  scratch_folder own;
  fs::path path;

  shared_folder() {
    int owner = getpid();
    MPI_Bcast(&owner, 1, MPI_INT, 0, MPI_COMM_WORLD);
    path = own.path.parent_path() / ("topolife-test-" + std::to_string(owner));
  }
  shared_folder(const shared_folder&) = delete;
  shared_folder& operator=(const shared_folder&) = delete;
  ~shared_folder() { MPI_Barrier(MPI_COMM_WORLD); }
};

void on_first_rank(const std::function<void()>& work) {
  MPI_Barrier(MPI_COMM_WORLD);
  if (own_rank() == 0) work();
  MPI_Barrier(MPI_COMM_WORLD);
}

}  // namespace

TEST_CASE("a checkpoint resumes on these ranks, and on one") {
  const shared_folder folder;
  const fs::path file = folder.path / "world.h5";
  for (const notation& words : {notation{"klein:43x7", "", "noisy(B3/S23,0.1,4)"}, notation{"torus:3x3", "", "345/2/4"},
                                notation{"box:5x9x4", "", "B3/S23"}, notation{"torus:77", "", "W30"}}) {
    CAPTURE(words.topology);
    const auto [grid, rule, warnings] = parse_setting(words);
    const any_world expected = any_world(grid, mixture(rule.states())) | evolve(rule, 5);
    mpi::save_checkpoint(file, {mpi::spread(MPI_COMM_WORLD, grid, mixture(rule.states())) | evolve(rule, 2), rule});
    for (MPI_Comm ranks : {MPI_COMM_WORLD, MPI_COMM_SELF}) {
      const document opened = mpi::open_file(ranks, file);
      CHECK(opened.world.generation() == 2);
      CHECK((states_of(opened.world | evolve(opened.rule, 3)) == states_of(expected)));
    }
  }
  for (const fs::path& name : fs::directory_iterator(folder.path)) CHECK(name.extension() != ".tmp");
}

TEST_CASE("two states take a bit a cell, whatever the rule declares, and a lattice needs no name") {
  const shared_folder folder;
  const any_space grid = space_of({axis::wrapped(1024).shifting(1, 3).from(-9), axis::wrapped(512).flipping(0)});
  const auto undeclared = [](any_state self, int live) { return static_cast<any_state>((self + live) % 2); };
  const any_world saved = any_world(mpi::spread(MPI_COMM_WORLD, grid, soup(0.5))) | evolve(undeclared);
  mpi::save_checkpoint(folder.path / "bits.h5", {saved, undeclared});
  CHECK(fs::file_size(folder.path / "bits.h5") < (1024 * 512 / 8) + 8192);
  CHECK((mpi::open_cells(MPI_COMM_WORLD, folder.path / "bits.h5", grid) == saved));

  mpi::save_checkpoint(folder.path / "bits.h5", {mpi::spread(MPI_COMM_WORLD, torus({9, 9}), soup(0.5)), undeclared});
  CHECK(mpi::open_file(MPI_COMM_WORLD, folder.path / "bits.h5").warnings.size() == 1);
}

TEST_CASE("any other pattern file is read by rank 0") {
  const scratch_folder own;
  const fs::path file = own.path / "glider.rle";
  if (own_rank() == 0) std::ofstream(file) << "x = 3, y = 3, rule = B36/S23:K30*,20\nbo$2bo$3o!\n";
  const document opened = mpi::open_file(MPI_COMM_WORLD, file);
  const document expected = parse_document("x = 3, y = 3, rule = B36/S23:K30*,20\nbo$2bo$3o!\n");
  CHECK((states_of(opened.world | evolve(opened.rule, 90)) == states_of(expected.world | evolve(expected.rule, 90))));
  CHECK(population(mpi::open_cells(MPI_COMM_WORLD, file, torus({9, 9}))) == 5);
  CHECK_REFUSED("absent.rle", mpi::open_file(MPI_COMM_WORLD, own.path / "absent.rle"));
}

TEST_CASE("a checkpoint that cannot be written or read is refused on all ranks") {
  const shared_folder folder;
  const fs::path file = folder.path / "world.h5";
  const document contents{mpi::spread(MPI_COMM_WORLD, torus({64, 64}), soup(0.5)), rules::conway};
  CHECK_REFUSED("cannot be written", mpi::save_checkpoint(folder.path / "absent" / "world.h5", contents));
  CHECK_REFUSED("ordinary file", mpi::save_checkpoint(folder.path, contents));

  mpi::save_checkpoint(file, contents);
  CHECK_REFUSED("has the lengths", mpi::open_file(MPI_COMM_WORLD, file, {.topology = "torus:64x65"}));
  CHECK_REFUSED("topolife-mpi opens it", open_file(file));
  on_first_rank([&] { std::fstream(file).seekp(-16, std::ios::end) << std::string(16, '\0'); });
  CHECK_REFUSED("live cells that were saved", mpi::open_file(MPI_COMM_WORLD, file));
  on_first_rank([&] { fs::resize_file(file, fs::file_size(file) - 100); });
  CHECK_REFUSED("damaged", mpi::open_file(MPI_COMM_WORLD, file));
}

TEST_CASE("a checkpoint that a release wrote still opens") {
  const document opened = mpi::open_file(MPI_COMM_WORLD, TOPOLIFE_SAVED_FILES "/1/klein.h5");
  const setting where = parse_setting({"klein:21x10", "", "345/2/4"});
  CHECK(opened.rule.name() == where.rule.name());
  CHECK(opened.world.generation() == 3);
  CHECK((opened.world == (any_world(where.topology, soup(0.5, 1)) | evolve(where.rule, 3))));
}
