// Each kind has the seed of the first soup that left it. That soup is run again. A kind that it no longer leaves by
// name takes the code of the one new object there which has the same period, motion and population.

#include "command/census/census_migration.hpp"

#include <map>
#include <tuple>
#include <utility>
#include <vector>

namespace command {

std::optional<tally> migrated(tally earlier, const topolife::search::soup_options& options,
                              const topolife::setting& where) {
  if (earlier.version == tally::current_version) return earlier;
  std::map<std::uint64_t, std::vector<tally::kind>> first_left_by;
  for (const auto& [code, one] : earlier.kinds) {
    if (code.find("_G") != std::string::npos) first_left_by[one.soup].push_back(one);
  }

  topolife::search::soup_options one_soup = options;
  one_soup.soups = 1;
  for (const auto& [seed, kinds] : first_left_by) {
    one_soup.seed = seed;
    const tally today = tally_of(topolife::search::census(where.topology, where.rule, one_soup));
    if (!today.unsettled.empty()) continue;  // Its ships are now followed further, but it was counted as it stands.
    for (tally::kind old : kinds) {
      if (today.kinds.contains(old.code)) continue;
      std::vector<std::string> matches;
      for (const auto& [code, one] : today.kinds) {
        const bool is_alike =
            std::tie(one.period, one.moves, one.population) == std::tie(old.period, old.moves, old.population);
        if (is_alike && !earlier.kinds.contains(code)) matches.push_back(code);
      }
      if (matches.size() != 1) return std::nullopt;
      earlier.kinds.erase(std::exchange(old.code, matches.front()));
      earlier.kinds.emplace(old.code, old);
    }
  }
  earlier.version = tally::current_version;
  return earlier;
}

}  // namespace command
