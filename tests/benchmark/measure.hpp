#pragma once

#include <cstdint>
#include <functional>

namespace benchmark {

struct measurement {
  double seconds = 0;
  /// At a generation that both sides of the row reach.
  std::int64_t population = 0;
  /// Cells times generations; zero where that means nothing.
  double updates = 0;
  double peak_bytes = 0;
};

/// Sets a workload up, and times it.
using side = std::function<measurement()>;

/// Times `work`, which gives a population, and keeps the best of as many runs as fit a short while.
measurement timed(const std::function<std::int64_t()>& work);

/// Runs a side in a process of its own, so that its peak memory is known and it inherits nothing learnt.
measurement in_own_process(const side& work);

}  // namespace benchmark
