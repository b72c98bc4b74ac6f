// topolife-mpi beside topolife. Each says how long its own run took, which leaves out the start of the job.

#include "baselines.hpp"
#include "rows.hpp"

#include <stdexcept>

namespace benchmark {
namespace {

constexpr int steps_in_space = 300;

side soup_in_space(const std::string& command, int depth) {
  return [=] {
    const std::string summary =
        output_of(command + " run -r 3D5..7/6 --soup 0.3 --threads 1 --json -g " + std::to_string(steps_in_space) +
                  " -t torus:512x512x" + std::to_string(depth));
    const auto value_of = [&](const std::string& key) {
      const std::size_t place = summary.find('"' + key + "\":");
      if (place == std::string::npos) throw std::runtime_error("no summary came from " + command);
      return std::stod(summary.substr(place + key.size() + 3));
    };
    return measurement{value_of("seconds"), static_cast<std::int64_t>(value_of("population")),
                       512.0 * 512 * depth * steps_in_space};
  };
}

}  // namespace

void add_rank_rows(std::vector<row>& table) {
  const std::string one_process = for_shell(TOPOLIFE_PROGRAMS "/topolife");
  const auto on_ranks = [](const std::string& ranks) {
    return for_shell(TOPOLIFE_MPIRUN) + " -n " + ranks + ' ' + for_shell(TOPOLIFE_PROGRAMS "/topolife-mpi");
  };
  table.push_back(
      {"ranks-two", soup_in_space(on_ranks("2"), 512), "one process", soup_in_space(one_process, 512), true});
  // One rank sends its halo to itself, at every step.
  table.push_back(
      {"ranks-halo", soup_in_space(on_ranks("1"), 64), "one process", soup_in_space(one_process, 64), true});
}

}  // namespace benchmark
