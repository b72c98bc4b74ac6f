#include "command/outcome.hpp"

#include <topolife/core.hpp>

#include <fmt/format.h>

#include <bit>
#include <chrono>

namespace command {

using namespace topolife;

namespace {

/// A power of two, since that is what HashLife takes in one stride.
std::int64_t stride_for(std::int64_t generations, std::int64_t most_strides) {
  if (most_strides == 0 || generations == 0) return generations;
  return static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(((generations - 1) / most_strides) + 1)));
}

}  // namespace

document soup_start(const request& wanted, const setting& where, std::uint64_t seed) {
  const soup state(wanted.density.value_or(0), seed);
  const any_space& topology = where.topology;
  return {topology.is_finite() ? world(topology, state) : patch(topology, wanted.radius, state),
          where.rule,
          {},
          where.warnings};
}

outcome advance(const request& wanted, outcome start, const evolve_options& options, const onlooker& on_the_way) {
  outcome now = std::move(start);
  const auto timed = [&now](const std::function<void()>& work) {
    const auto began = std::chrono::steady_clock::now();
    const auto stop_clock = [&] {
      now.seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    };
    try {
      work();
    } catch (const outgrown_error&) {
      stop_clock();
      throw;
    }
    stop_clock();
  };
  any_world& w = now.state.world;
  const any_rule& rule = now.state.rule;

  std::int64_t left = wanted.generations.value_or(wanted.until_cycle ? default_cycle_limit : 0);
  try {
    timed([&] { now.engine = choose_engine(w, rule, options).engine; });
    if (wanted.until_cycle) timed([&] { now.cycle = find_cycle(w, rule, left, options); });
    if (now.cycle) left = now.cycle->start + now.cycle->period - w.generation();
    const std::int64_t stride = wanted.every.value_or(stride_for(left, on_the_way.most));
    while (left > 0 && !options.stop.stop_requested()) {
      if (wanted.every || on_the_way.most > 0) on_the_way.see(now);
      const std::int64_t before = w.generation();
      timed([&] { w = w | evolve(rule, std::min(left, stride), options); });
      left -= w.generation() - before;
    }
    if (left > 0) now.trouble = fmt::format("interrupted at generation {}", w.generation());
  } catch (const outgrown_error& problem) {
    w = problem.reached();
    now.trouble = problem.what();
  } catch (const limit_error& problem) {
    now.trouble = fmt::format("stopped at generation {}: {}", w.generation(), problem.what());
  }
  now.engine = last_engine(w).value_or(now.engine);
  return now;
}

}  // namespace command
