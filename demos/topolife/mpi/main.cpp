// topolife-mpi: the command as the ranks of an MPI job.
#include <topolife/memory.hpp>

#include "command/options/command_line.hpp"
#include "mpi/rank_crew.hpp"

#include <iostream>

namespace {

/// Takes any text, and does nothing with it.
class silence final : public std::streambuf {
  int_type overflow(int_type character) override { return traits_type::not_eof(character); }
  std::streamsize xsputn(const char* /*text*/, std::streamsize length) override { return length; }
};

/// The ranks on one machine have its memory between them.
void share_memory_budget() {
  MPI_Comm machine = MPI_COMM_NULL;
  int ranks = 1;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &ranks);
  MPI_Comm_free(&machine);
  topolife::set_memory_budget(topolife::memory_budget() / static_cast<std::size_t>(ranks));
}

/// Only the leader speaks or fails, and it does so for all.
int run_as_rank(int argc, char** argv) {
  const auto ranks = std::make_shared<const topolife::detail::team>(MPI_COMM_WORLD);
  if (!ranks->leads()) {
    static auto* const nowhere = new silence;  // The streams outlive every object that is destroyed.
    std::cout.rdbuf(nowhere);
    std::cerr.rdbuf(nowhere);
  }
  command::ending end = command::obey(argc, argv, command::rank_crew(ranks));
  const std::optional<std::string> first_complaint = ranks->disband(end.complaint);
  if (first_complaint && !end.complaint) end = {1, first_complaint};
  return ranks->leads() ? command::announce(end) : 0;
}

}  // namespace

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  int thread_support = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &thread_support);
  share_memory_budget();
  const int status = run_as_rank(argc, argv);
  MPI_Finalize();
  return status;
}
