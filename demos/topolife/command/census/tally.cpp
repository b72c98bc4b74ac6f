#include "command/census/tally.hpp"

#include <topolife/error.hpp>
#include <topolife/questions.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace command {
namespace {

/// As "(1,1)c/4", with the distances along each axis from the longest down.
std::string speed_of(const tally::kind& one) {
  if (!one.moves) return one.grows() ? "grows" : "";
  std::vector<topolife::coordinate> distances = one.shift;
  for (topolife::coordinate& along : distances) along = std::abs(along);
  std::ranges::sort(distances, std::greater{});
  return distances.empty() ? "moves" : fmt::format("({})c/{}", fmt::join(distances, ","), one.period);
}

}  // namespace

void tally::add(const tally& later) {
  soups += later.soups;
  unsettled.insert(unsettled.end(), later.unsettled.begin(), later.unsettled.end());
  for (const auto& [code, one] : later.kinds) {
    const auto [known, is_new] = kinds.try_emplace(code, one);
    if (is_new) continue;
    const std::int64_t count = known->second.count + one.count;
    // Seeds wrap round, so the earlier is told by their difference.
    if (static_cast<std::int64_t>(one.soup - known->second.soup) < 0) known->second = one;
    known->second.count = count;
  }
}

std::vector<tally::kind> tally::commonest_first() const {
  std::vector<kind> ranked;
  ranked.reserve(kinds.size());
  for (const auto& [code, one] : kinds) ranked.push_back(one);
  std::ranges::stable_sort(ranked, std::greater{}, &kind::count);
  return ranked;
}

tally tally_of(const topolife::search::census_result& found) {
  tally counted{found.soups, {}, found.unsettled};
  for (const auto& [count, example, seed] : found.kinds) {
    counted.kinds[example.code] = {example.code,
                                   count,
                                   example.period,
                                   example.moves,
                                   {example.shift.begin(), example.shift.end()},
                                   population(example.world),
                                   seed};
  }
  return counted;
}

std::string table_of(const tally& counted) {
  std::string text =
      fmt::format("{:>10} {:>6} {:>6} {:<14} {:>8}  {}\n", "count", "cells", "period", "speed", "soup", "code");
  std::int64_t objects = 0;
  for (const tally::kind& one : counted.commonest_first()) {
    text += fmt::format("{:>10} {:>6} {:>6} {:<14} {:>8}  {}\n", one.count, one.population, one.period, speed_of(one),
                        one.soup, one.code);
    objects += one.count;
  }
  text += fmt::format("{} soups left {} objects of {} kinds\n", counted.soups, objects, counted.kinds.size());
  if (!counted.unsettled.empty())
    text += fmt::format("these soups did not settle, and are not counted: {}\n", fmt::join(counted.unsettled, " "));
  return text;
}

std::string json_of(const tally& counted) {
  std::vector<std::string> counts;
  std::vector<std::string> kinds;
  for (const tally::kind& one : counted.commonest_first()) {
    counts.push_back(fmt::format(R"("{}":{})", one.code, one.count));
    kinds.push_back(fmt::format(R"({{"code":"{}","period":{},"moves":{},"shift":[{}],"population":{},"soup":{}}})",
                                one.code, one.period, one.moves, fmt::join(one.shift, ","), one.population, one.soup));
  }
  return fmt::format(R"({{"soups":{},"objects":{{{}}},"unsettled":[{}],"kinds":[{}],"settings":{},"version":{}}})"
                     "\n",
                     counted.soups, fmt::join(counts, ","), fmt::join(counted.unsettled, ","), fmt::join(kinds, ","),
                     counted.settings, counted.version);
}

tally parse_tally(const std::string& text) {
  const auto suits_code = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
  try {
    const nlohmann::json whole = nlohmann::json::parse(text);
    tally counted{whole.at("soups"),
                  {},
                  whole.at("unsettled"),
                  whole.at("settings").dump(-1, ' ', true),
                  whole.value("version", 1)};
    if (counted.version < 1 || counted.version > tally::current_version) {
      throw topolife::error(fmt::format("this census is in version {}, and this topolife reads versions 1 to {}",
                                        counted.version, tally::current_version));
    }
    bool is_sound = counted.soups >= 0 && whole.at("kinds").size() == whole.at("objects").size();
    for (const nlohmann::json& one : whole.at("kinds")) {
      const std::string code = one.at("code");
      is_sound = is_sound && std::ranges::all_of(code, suits_code);
      counted.kinds[code] = {code,
                             whole.at("objects").at(code),
                             one.at("period"),
                             one.at("moves"),
                             one.at("shift"),
                             one.at("population"),
                             one.at("soup")};
    }
    if (is_sound) return counted;
  } catch (const nlohmann::json::exception& problem) {
    throw topolife::error(fmt::format("it is damaged, or is not a census: {}", problem.what()));
  }
  throw topolife::error("it is damaged: its counts or its codes are not those of a census");
}

}  // namespace command
