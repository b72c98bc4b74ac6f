// topolife-mpi beside topolife. Each says how long its own run took, which leaves out the start of the job.

#include "baselines.hpp"
#include "rows.hpp"

#include <stdexcept>

namespace benchmark {
namespace {

side soup_in_a_cube(const std::string& command) {
  return [command] {
    const std::string summary =
        output_of(command + " run -t torus:512^3 -r 3D5..7/6 --soup 0.3 -g 300 --threads 1 --json");
    const auto value_of = [&](const std::string& key) {
      const std::size_t place = summary.find('"' + key + "\":");
      if (place == std::string::npos) throw std::runtime_error("no summary came from " + command);
      return std::stod(summary.substr(place + key.size() + 3));
    };
    return measurement{value_of("seconds"), static_cast<std::int64_t>(value_of("population")),
                       value_of("cells") * value_of("generation")};
  };
}

}  // namespace

void add_rank_rows(std::vector<row>& table) {
  const std::string two_ranks = for_shell(TOPOLIFE_MPIRUN) + " -n 2 " + for_shell(TOPOLIFE_PROGRAMS "/topolife-mpi");
  table.push_back({"ranks-two", soup_in_a_cube(two_ranks), "one process",
                   soup_in_a_cube(for_shell(TOPOLIFE_PROGRAMS "/topolife")), true});
}

}  // namespace benchmark
