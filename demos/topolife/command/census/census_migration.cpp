#include "command/census/census_migration.hpp"

#include <map>
#include <tuple>
#include <utility>
#include <vector>

namespace command {
namespace {

using namespace topolife;

tally census_of_one(std::uint64_t seed, search::soup_options options, const setting& where) {
  options.seed = seed;
  options.soups = 1;
  return tally_of(search::census(where.topology, where.rule, options));
}

/// Each kind has the seed of the first soup that left it. That soup is run again. A kind that it no longer leaves by
/// name takes the code of the one new object there which has the same period, motion and population.
bool renames_kinds(tally& earlier, const search::soup_options& options, const setting& where) {
  std::map<std::uint64_t, std::vector<tally::kind>> first_left_by;
  for (const auto& [code, one] : earlier.kinds) {
    if (code.find("_G") != std::string::npos) first_left_by[one.soup].push_back(one);
  }
  for (const auto& [seed, kinds] : first_left_by) {
    const tally today = census_of_one(seed, options, where);
    if (!today.unsettled.empty()) continue;  // Its ships are now followed further, but it was counted as it stands.
    for (tally::kind old : kinds) {
      if (today.kinds.contains(old.code)) continue;
      std::vector<std::string> matches;
      for (const auto& [code, one] : today.kinds) {
        const bool is_alike =
            std::tie(one.period, one.moves, one.population) == std::tie(old.period, old.moves, old.population);
        if (is_alike && !earlier.kinds.contains(code)) matches.push_back(code);
      }
      if (matches.size() != 1) return false;
      earlier.kinds.erase(std::exchange(old.code, matches.front()));
      earlier.kinds.emplace(old.code, old);
    }
  }
  return true;
}

void count_what_grows(tally& earlier, const search::soup_options& options, const setting& where) {
  if (where.topology.is_finite()) return;
  for (const std::uint64_t seed : std::exchange(earlier.unsettled, {})) {
    --earlier.soups;
    earlier.add(census_of_one(seed, options, where));
  }
}

}  // namespace

std::optional<tally> migrated(tally earlier, const search::soup_options& options, const setting& where) {
  if (earlier.version == tally::current_version) return earlier;
  if (!renames_kinds(earlier, options, where)) return std::nullopt;
  count_what_grows(earlier, options, where);
  earlier.version = tally::current_version;
  return earlier;
}

}  // namespace command
