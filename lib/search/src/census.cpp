#include <topolife/search/census.hpp>

#include "base/threads/batches.hpp"
#include "finder.hpp"
#include "soups.hpp"

#include <algorithm>
#include <unordered_map>

namespace topolife::search {
namespace {

/// What a soup left, and at which generation. It has no objects at all if it did not settle.
struct ash {
  std::optional<std::vector<detail::sighted_object>> objects;
  std::int64_t generation = 0;
};

class census_taker {
 public:
  census_taker(const any_space& where, const any_rule& rule, const soup_options& options)
      : where_(where), rule_(rule), options_(options), examples_(where, rule, {}) {}

  census_result run() && {
    constexpr std::uint64_t soups_a_batch = 16;
    detail::run_batches(
        {static_cast<std::uint64_t>(options_.soups), soups_a_batch, options_.threads, options_.limits.stop}, [this] {
          return std::bind_front(&census_taker::run_batch, this,
                                 std::make_shared<std::optional<detail::object_finder>>());
        });
    std::ranges::sort(result_.kinds, [](const kind& one, const kind& other) {
      return std::tie(other.count, one.example.code) < std::tie(one.count, other.example.code);
    });
    return std::move(result_);
  }

 private:
  ash settle_soup(detail::object_finder& finder, std::uint64_t seed) const {
    const any_world start = soup_of(where_, options_, seed);
    try {
      std::optional<detail::settled_world> found = finder.run_until_settled(start);
      return found ? ash{std::move(found->objects), found->world.generation()} : ash{};
    } catch (const limit_error&) {
      return {};
    }
  }

  detail::batch_result run_batch(const std::shared_ptr<std::optional<detail::object_finder>>& finder,
                                 std::uint64_t first, std::uint64_t end, const std::stop_token& stop) {
    if (!*finder)
      finder->emplace(where_, rule_, settling_limits{options_.limits.generations, options_.limits.population, stop});
    std::vector<ash> left;
    while (first + left.size() < end && !stop.stop_requested())
      left.push_back(settle_soup(**finder, options_.seed + first + left.size()));
    return [this, seed = options_.seed + first, left = std::move(left)] {
      for (std::size_t number = 0; number < left.size(); ++number) count(seed + number, left[number]);
    };
  }

  void count(std::uint64_t seed, const ash& left) {
    ++result_.soups;
    if (!left.objects) result_.unsettled.push_back(seed);
    soup_result own = left.objects ? soup_result(std::in_place) : std::nullopt;
    for (const detail::sighted_object& one :
         left.objects ? std::span(*left.objects) : std::span<const detail::sighted_object>{}) {
      const auto [known, is_new] = numbers_.try_emplace(one.kind->code, result_.kinds.size());
      if (is_new) result_.kinds.push_back({0, examples_.as_object(one, left.generation), seed});
      ++result_.kinds[known->second].count;
      if (options_.each) ++(*own)[one.kind->code];
    }
    if (options_.each) options_.each(seed, own);
  }

  const any_space& where_;
  const any_rule& rule_;
  const soup_options& options_;
  detail::object_finder examples_;
  census_result result_;
  std::unordered_map<std::string, std::size_t> numbers_;  // Of each code's kind.
};

}  // namespace

census_result census(const any_space& where, const any_rule& rule, const soup_options& options) {
  detail::require_soup_options(options);
  return census_taker(where, rule, options).run();
}

}  // namespace topolife::search
