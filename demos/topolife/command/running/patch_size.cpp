#include "command/running/patch_size.hpp"

#include <topolife/detail/ball.hpp>
#include <topolife/error.hpp>

#include <fmt/format.h>

#include <cmath>

namespace command {

using namespace topolife;

namespace {

/// Off a lattice, the command's endless topologies grow by a steady ratio from one ring of cells to the next.
double cells_within(const detail::topology_data& topology, std::int64_t radius) {
  constexpr double enough_to_tell = 5000;
  double inner = 1;
  for (std::int64_t near = 1; near <= radius; ++near) {
    const auto outer =
        static_cast<double>(detail::ball_around(topology.neighbours, {&*topology.origin, 1}, {near}).size());
    if (outer > enough_to_tell) return outer * std::pow(outer / inner, static_cast<double>(radius - near));
    inner = outer;
  }
  return inner;
}

}  // namespace

void require_modest_patch(const any_space& topology, std::int64_t radius, bool was_given) {
  const detail::topology_data& data = *detail::access::data(topology);
  if (data.lattice || data.numbering || !data.origin) return;
  constexpr double bytes_a_cell = 100;
  constexpr double most_unasked = 2e6;
  const double cells = cells_within(data, radius);
  const bool fits = cells * bytes_a_cell <= static_cast<double>(memory_budget());
  if (fits && (was_given || cells <= most_unasked)) return;
  throw limit_error(
      fmt::format("a soup of radius {} would have about {:.1e} cells here, which is {}; give a smaller --radius{}",
                  radius, cells, fits ? "very slow to run" : "more than the memory budget allows",
                  fits ? fmt::format(", or --radius {} to go on", radius) : ""));
}

}  // namespace command
