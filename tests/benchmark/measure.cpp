#include "measure.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <iostream>
#include <limits>
#include <stdexcept>

namespace benchmark {

measurement timed(const std::function<std::int64_t()>& work) {
  constexpr double short_while = 0.3;
  measurement best{std::numeric_limits<double>::max()};
  for (double spent = 0; spent < short_while;) {
    const auto began = std::chrono::steady_clock::now();
    best.population = work();
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    best.seconds = std::min(best.seconds, seconds);
    spent += seconds;
  }
  return best;
}

measurement in_own_process(const side& work) {
  std::array<int, 2> ends{};
  std::cout.flush();
  const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
  if (child < 0) throw std::runtime_error("a process cannot be started");
  if (child == 0) {
    try {
      const measurement result = work();
      _exit(write(ends[1], &result, sizeof result) == sizeof result ? 0 : 1);
    } catch (const std::exception& problem) {
      std::cerr << problem.what() << '\n';
      _exit(1);
    }
  }

  close(ends[1]);
  measurement result;
  const bool is_whole = read(ends[0], &result, sizeof result) == sizeof result;
  close(ends[0]);
  rusage usage{};
  if (wait4(child, nullptr, 0, &usage) != child || !is_whole) throw std::runtime_error("a side did not finish");
  result.peak_bytes = 1024 * static_cast<double>(usage.ru_maxrss);
  return result;
}

}  // namespace benchmark
