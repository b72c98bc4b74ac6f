#pragma once

#include <algorithm>
#include <chrono>
#include <concepts>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace benchmark {

/// One side of a row. Where a baseline is too slow to go the whole way, its time is scaled up from a shorter run.
struct measurement {
  double seconds;
  std::int64_t population;
};

struct comparison {
  double seconds;
  double baseline_seconds;
  /// Cells times generations; zero on an infinite topology.
  double updates;
  bool populations_agree;
};

struct row {
  std::string name;
  std::string baseline;
  std::function<comparison()> run;
};

std::vector<row> all_rows(const std::string& bgolly);

/// The best of a few runs of `work`, which gives a population.
template <std::invocable Work>
measurement best_of(int runs, const Work& work) {
  measurement best{1e99, 0};
  for (int run = 0; run < runs; ++run) {
    const auto began = std::chrono::steady_clock::now();
    best.population = work();
    best.seconds =
        std::min(best.seconds, std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
  }
  return best;
}

}  // namespace benchmark
