#include <topolife/detail/ball.hpp>
#include <topolife/detail/soup_lanes.hpp>
#include <topolife/search/census.hpp>

#include "base/text/message.hpp"
#include "base/threads/batches.hpp"
#include "digest.hpp"
#include "finder.hpp"
#include "topology/geometry.hpp"

#include <algorithm>
#include <unordered_map>

namespace topolife {
namespace detail {
namespace {

constexpr coordinate usual_side = 16;

any_world catagolue_soup(const any_space& where, const std::string& text) {
  const std::optional<lattice>& grid = where.lattice();
  const any_region box = box_of_size({usual_side, usual_side});
  if (!grid || grid->dimensions() != 2 || !grid->contains(box.min) || !grid->contains(box.max))
    fail("Catagolue's soups need a lattice of two dimensions, with room for 16 x 16 cells from the origin");
  const std::array<std::uint8_t, 32> digest = sha256(text);
  placed_states cells("the soup");
  for (std::size_t bit = 0; bit < 8 * digest.size(); ++bit) {
    if ((digest.at(bit / 8) >> (7 - (bit % 8)) & 1) != 0) cells.push_back({any_cell(point{bit % 16, bit / 16}), 1});
  }
  return access::face<any_world>(world_from(access::data(where), cells));
}

/// On a bounded axis the box is in the middle.
any_region box_of_soup(const lattice& grid, coordinate side) {
  any_region box = box_of_size(any_point::filled(grid.dimensions(), side));
  for (std::size_t number = 0; const axis& along : grid.axes()) {
    if (along.ends != gluing::unbounded) {
      box.min[number] = along.origin + (std::max<coordinate>(along.length - side, 0) / 2);
      box.max[number] = box.min[number] + std::min(side, along.length) - 1;
    }
    ++number;
  }
  return box;
}

any_cell origin_of(const any_space& where) {
  const topology_data& topology = *access::data(where);
  if (topology.origin) return *topology.origin;
  if (topology.cell != nullptr && topology.cell->dimensions != 0) return any_point::filled(topology.cell->dimensions);
  fail("the topology has no origin around which to put a soup; give it an origin()");
}

void require_soup_options(const search::soup_options& options) {
  constexpr coordinate longest_side = 1 << 20;
  if (options.soups < 0 || options.limits.generations < 0)
    fail("the number of soups, and the limit on generations, cannot be negative");
  if (options.side < 0 || options.side > longest_side) fail("a soup's side is from 1 to 2^20, not ", options.side);
  if (options.prefix && (options.density != 0.5 || (options.side != 0 && options.side != usual_side)))
    fail("Catagolue's soups have a side of 16 and a density of a half, and no other");
  std::ignore = soup(options.density);
}

/// What a soup left, and at which generation. It has no objects at all if it did not settle.
struct ash {
  std::optional<std::vector<sighted_object>> objects;
  std::int64_t generation = 0;
};

class census_taker {
 public:
  census_taker(const any_space& where, const any_rule& rule, const search::soup_options& options)
      : where_(where), rule_(rule), options_(options), examples_(where, rule, {}) {}

  search::census_result run() && {
    constexpr std::uint64_t soups_a_batch = 16;
    run_batches(
        {static_cast<std::uint64_t>(options_.soups), soups_a_batch, options_.threads, options_.limits.stop}, [this] {
          return std::bind_front(&census_taker::run_batch, this, std::make_shared<std::optional<object_finder>>());
        });
    std::ranges::sort(result_.kinds, [](const search::kind& one, const search::kind& other) {
      return std::tie(other.count, one.example.code) < std::tie(one.count, other.example.code);
    });
    return std::move(result_);
  }

 private:
  ash settle_soup(object_finder& finder, std::uint64_t seed) const {
    const any_world start = search::soup_of(where_, options_, seed);
    try {
      std::optional<settled_world> found = finder.run_until_settled(start);
      return found ? ash{std::move(found->objects), found->world.generation()} : ash{};
    } catch (const limit_error&) {
      return {};
    }
  }

  batch_result run_batch(const std::shared_ptr<std::optional<object_finder>>& finder, std::uint64_t first,
                         std::uint64_t end, const std::stop_token& stop) {
    if (!*finder)
      finder->emplace(where_, rule_,
                      search::settling_limits{options_.limits.generations, options_.limits.population, stop});
    std::vector<ash> left;
    while (first + left.size() < end && !stop.stop_requested())
      left.push_back(settle_soup(**finder, options_.seed + first + left.size()));
    return [this, seed = options_.seed + first, left = std::move(left)] {
      for (std::size_t number = 0; number < left.size(); ++number) count(seed + number, left[number]);
    };
  }

  void count(std::uint64_t seed, const ash& left) {
    ++result_.soups;
    if (!left.objects) {
      result_.unsettled.push_back(seed);
      if (options_.each) options_.each(seed, std::nullopt);
      return;
    }
    search::soup_result own(std::in_place);
    for (const sighted_object& one : *left.objects) {
      const auto [known, is_new] = numbers_.try_emplace(one.kind->code, result_.kinds.size());
      if (is_new) result_.kinds.push_back({0, examples_.as_object(one, left.generation), seed});
      ++result_.kinds[known->second].count;
      if (options_.each) ++(*own)[one.kind->code];
    }
    if (options_.each) options_.each(seed, own);
  }

  const any_space& where_;
  const any_rule& rule_;
  const search::soup_options& options_;
  object_finder examples_;
  search::census_result result_;
  std::unordered_map<std::string, std::size_t> numbers_;  // Of each code's kind.
};

}  // namespace
}  // namespace detail

any_world search::soup_of(const any_space& where, const soup_options& options, std::uint64_t seed) {
  using namespace detail;
  require_soup_options(options);
  if (options.prefix) return catagolue_soup(where, concat(*options.prefix, seed));
  const soup state(options.density, seed);
  if (options.side == 0 && where.is_finite()) return {where, state};

  const std::optional<lattice>& grid = where.lattice();
  const coordinate default_side = grid && grid->dimensions() > 3 ? 6 : usual_side;
  const coordinate side = options.side != 0 ? options.side : default_side;
  placed_states cells("the soup");
  const auto draw = [&](const any_cell& cell) {
    if (state(cell)) cells.push_back({cell, 1});
  };
  if (grid) {
    require_memory(volume(box_of_soup(*grid, side)) * sizeof(placed_state), "the soup");
    for_each_point(box_of_soup(*grid, side), draw);
  } else {
    const any_cell origin = origin_of(where);
    const auto count = static_cast<std::size_t>(side * side);
    const cell_index ball = ball_around(access::data(where)->neighbours, {&origin, 1}, {.most_cells = count});
    std::ranges::for_each(ball.cells(), draw);
  }
  return access::face<any_world>(world_from(access::data(where), cells));
}

search::census_result search::census(const any_space& where, const any_rule& rule, const soup_options& options) {
  detail::require_soup_options(options);
  detail::require_rule_of_bytes(where, rule);
  return detail::census_taker(where, rule, options).run();
}

std::vector<std::optional<cycle>> search::cycles_of_soups(const any_space& where, const any_rule& rule,
                                                          const soup_options& options) {
  using namespace detail;
  require_soup_options(options);
  require_rule_of_bytes(where, rule);
  require_memory(static_cast<double>(options.soups) * sizeof(std::optional<cycle>), "the soups' cycles");
  std::vector<std::optional<cycle>> cycles(static_cast<std::size_t>(options.soups));
  const bool uses_lanes =
      options.side == 0 && !options.prefix &&
      suits_lanes(where, rule, {options.density, options.seed, cycles.size(), options.limits.generations});
  batch_worker work = [&](std::uint64_t first, std::uint64_t end, const std::stop_token& stop) -> batch_result {
    const std::int64_t limit = options.limits.generations;
    if (uses_lanes) {
      find_cycles_in_lanes(where, rule, {options.density, options.seed + first, end - first, limit, stop},
                           [&](std::size_t number, const std::optional<cycle>& found, auto /*states*/) {
                             cycles[first + number] = found;
                           });
    } else {
      cycles[first] =
          find_cycle(soup_of(where, options, options.seed + first), rule, limit, {.threads = 1, .stop = stop});
    }
    return [] {};
  };
  run_batches({cycles.size(), uses_lanes ? soups_a_batch_of_lanes : 1, options.threads, options.limits.stop},
              [&work] { return work; });
  return cycles;
}

}  // namespace topolife
