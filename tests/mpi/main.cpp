#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>
#include <mpi.h>

// Every rank runs every test, and compares what it is told with a whole world of its own.
int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  const int status = doctest::Context(argc, argv).run();
  MPI_Finalize();
  return status;
}
