// Many soups, each way beside the loop that a user would write with `find_cycle` or `evolve`.

#include <topolife/core.hpp>
#include <topolife/rules.hpp>
#include <topolife/search.hpp>
#include <topolife/topologies.hpp>

#include "rows.hpp"

namespace benchmark {
namespace {

using namespace topolife;

/// The loop takes only the first few soups, whose periods the two sides must agree on.
row lanes_row(coordinate side_length, std::int64_t soups) {
  constexpr std::int64_t checked = 200;
  const auto grid = topologies::torus({side_length, side_length});
  const side in_lanes = [=] {
    return timed([&] {
      const auto cycles = search::cycles_of_soups(grid, rules::conway, {.soups = soups, .threads = 1});
      std::int64_t periods = 0;
      for (const std::optional<cycle>& found : std::span(cycles).first(checked)) periods += found.value().period;
      return periods;
    });
  };
  const side one_by_one = [=] {
    measurement part = timed([&] {
      std::int64_t periods = 0;
      for (std::uint64_t seed = 0; seed < checked; ++seed)
        periods += find_cycle(world(grid, soup(0.5, seed)), rules::conway).value().period;
      return periods;
    });
    part.seconds *= static_cast<double>(soups) / checked;
    return part;
  };
  return {"soups-lanes-" + std::to_string(side_length), in_lanes, "find_cycle on each", one_by_one, true};
}

}  // namespace

void add_soup_rows(std::vector<row>& table) {
  table.push_back(lanes_row(16, 100'000));
  table.push_back(lanes_row(48, 10'000));
  table.push_back(lanes_row(64, 5000));

  const search::soup_options options{.soups = 2000, .seed = 1000, .prefix = "topolife", .threads = 1};
  const side counting = [options] {
    return timed([&] { return search::census(topologies::infinite<2>(), rules::conway, options).soups; });
  };
  const side only_running = [options] {
    return timed([&] {
      const auto step = evolve(rules::conway, 2000, {.threads = 1});
      for (std::uint64_t seed = options.seed; seed < options.seed + static_cast<std::uint64_t>(options.soups); ++seed)
        std::ignore = search::soup_of(topologies::infinite<2>(), options, seed) | step;
      return options.soups;
    });
  };
  table.push_back({"soups-census", counting, "2000 steps of each", only_running, true});
}

}  // namespace benchmark
