#include <topolife/detail/soup_lanes.hpp>
#include <topolife/search/census.hpp>

#include "base/threads/batches.hpp"
#include "finder.hpp"
#include "soups.hpp"

#include <algorithm>
#include <unordered_map>

namespace topolife {
namespace detail {
namespace {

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
    const cell_list start = cells_of_soup(where_, options_, seed);
    try {
      std::optional<settled_world> found = finder.run_until_settled(start, 0, growth_is::named);
      return found ? ash{std::move(found->objects), found->generation} : ash{};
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

search::census_result search::census(const any_space& where, const any_rule& rule, const soup_options& options) {
  detail::require_soup_options(where, options);
  detail::require_rule_of_bytes(where, rule);
  return detail::census_taker(where, rule, options).run();
}

std::vector<std::optional<cycle>> search::cycles_of_soups(const any_space& where, const any_rule& rule,
                                                          const soup_options& options) {
  using namespace detail;
  require_soup_options(where, options);
  require_rule_of_bytes(where, rule);
  require_memory(static_cast<double>(options.soups) * sizeof(std::optional<cycle>), "the soups' cycles");
  std::vector<std::optional<cycle>> cycles(static_cast<std::size_t>(options.soups));
  const bool uses_lanes =
      is_plain_soup(options) &&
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
