#include "command/census.hpp"

#include <topolife/core.hpp>
#include <topolife/pictures.hpp>
#include <topolife/rules/files.hpp>

#include "command/outputs.hpp"
#include "command/request.hpp"
#include "command/sheet.hpp"
#include "command/stop_on_signal.hpp"

#include <fmt/format.h>
#include <unistd.h>
#include <nlohmann/json.hpp>

#include <iostream>

namespace command {
namespace {

using namespace topolife;

/// As "(1,1)c/4", with the distances along each axis from the longest down.
std::string speed_of(const search::object& one) {
  if (!one.moves) return "";
  std::vector<coordinate> distances;
  for (const coordinate along : one.shift) distances.push_back(std::abs(along));
  std::ranges::sort(distances, std::greater{});
  return distances.empty() ? "moves" : fmt::format("({})c/{}", fmt::join(distances, ","), one.period);
}

std::string table_of(const search::census_result& found) {
  std::string text =
      fmt::format("{:>10} {:>6} {:>6} {:<14} {:>8}  {}\n", "count", "cells", "period", "speed", "soup", "code");
  std::int64_t objects = 0;
  for (const auto& [count, example, seed] : found.kinds) {
    text += fmt::format("{:>10} {:>6} {:>6} {:<14} {:>8}  {}\n", count, population(example.world), example.period,
                        speed_of(example), seed, example.code);
    objects += count;
  }
  text += fmt::format("{} soups left {} objects of {} kinds\n", found.soups, objects, found.kinds.size());
  if (!found.unsettled.empty())
    text += fmt::format("these soups did not settle, and are not counted: {}\n", fmt::join(found.unsettled, " "));
  return text;
}

std::string json_of(const search::census_result& found) {
  using json = nlohmann::ordered_json;
  std::vector<std::string> counts;
  std::vector<std::string> kinds;
  for (const auto& [count, example, seed] : found.kinds) {
    counts.push_back(fmt::format(R"("{}":{})", example.code, count));
    kinds.push_back(json{
        {"code", example.code},
        {"period", example.period},
        {"moves", example.moves},
        {"shift", std::vector(example.shift.begin(), example.shift.end())},
        {"population", population(example.world)},
        {"soup", seed}}.dump());
  }
  return fmt::format(R"({{"soups":{},"objects":{{{}}},"unsettled":[{}],"kinds":[{}]}})"
                     "\n",
                     found.soups, fmt::join(counts, ","), fmt::join(found.unsettled, ","), fmt::join(kinds, ","));
}

std::string line_of_soup(std::uint64_t seed, const search::soup_result& left, bool as_json) {
  if (as_json)
    return fmt::format(R"({{"soup":{},"objects":{}}})"
                       "\n",
                       seed, left ? nlohmann::json(*left).dump() : "null");
  std::string text = std::to_string(seed) + (left ? "" : " unsettled");
  for (const auto& [code, count] : left.value_or(search::soup_result::value_type{}))
    text += fmt::format(" {}:{}", code, count);
  return text + '\n';
}

/// On a terminal, a line that is rewritten four times a second.
class progress_line {
 public:
  explicit progress_line(std::int64_t soups) : soups_(soups) {}
  progress_line(const progress_line&) = delete;
  progress_line& operator=(const progress_line&) = delete;
  ~progress_line() { clear(); }

  void note_soup() {
    ++done_;
    if (!is_terminal_ || clock::now() < next_) return;
    next_ = clock::now() + std::chrono::milliseconds(250);
    const double rate = static_cast<double>(done_) / std::chrono::duration<double>(clock::now() - began_).count();
    std::cerr << fmt::format("\r\x1b[K{} of {} soups, {:.0f} a second, {:.0f} s left", done_, soups_, rate,
                             static_cast<double>(soups_ - done_) / rate);
    is_showing_ = true;
  }

  void clear() {
    if (std::exchange(is_showing_, false)) std::cerr << "\r\x1b[K";
  }

 private:
  using clock = std::chrono::steady_clock;

  std::int64_t soups_;
  std::int64_t done_ = 0;
  bool is_terminal_ = isatty(STDERR_FILENO) != 0;
  bool is_showing_ = false;
  clock::time_point began_ = clock::now();
  clock::time_point next_ = began_ + std::chrono::milliseconds(250);
};

void check_census_output(const census_request& wanted) {
  if (wanted.output.empty()) return;
  const std::optional<pictures::image_format> image = pictures::image_format_for(wanted.output);
  const bool is_sheet = image == pictures::image_format::svg || image == pictures::image_format::png;
  if (wanted.kind.empty() && !is_sheet && !wanted.output.ends_with(".json"))
    throw usage_error(
        "-o takes a sheet, as FILE.svg or FILE.png, or FILE.json; for a pattern, say which with --kind CODE");
  if (!wanted.kind.empty() && !is_sheet) format_for(wanted.output);
  check_writable(wanted.output);
}

void save_census(const census_request& wanted, const search::census_result& found, const any_rule& rule) {
  std::span<const search::kind> kinds = found.kinds;
  if (!wanted.kind.empty()) {
    const auto one = std::ranges::find(kinds, wanted.kind, [](const search::kind& kind) { return kind.example.code; });
    if (one == kinds.end()) throw error("no soup left the object " + wanted.kind);
    kinds = {one, 1};
  }
  if (const std::optional<pictures::image_format> image = pictures::image_format_for(wanted.output))
    return warn(save_bytes(wanted.output, sheet_of(kinds, rule, *image)));
  if (wanted.kind.empty()) return warn(save_bytes(wanted.output, json_of(found)));
  std::vector<std::string> warnings;
  save_file(wanted.output, {kinds.front().example.world, rule, {.name = wanted.kind}}, std::nullopt, warnings);
  warn(warnings);
}

search::census_result count_objects(const census_request& wanted, const setting& where) {
  const stop_on_signal listener;
  progress_line progress(wanted.soups.soups);
  search::soup_options options = wanted.soups;
  options.limits.stop = listener.token();
  options.each = [&](std::uint64_t seed, const search::soup_result& left) {
    if (wanted.prints_each) progress.clear();
    if (wanted.prints_each && !(std::cout << line_of_soup(seed, left, wanted.json)))
      throw error("the output cannot be written");
    progress.note_soup();
  };
  return search::census(where.topology, where.rule, options);
}

}  // namespace

int take_census(const census_request& wanted) {
  check_census_output(wanted);
  const setting where = parse_setting(wanted.words, wanted.reading);
  warn(where.warnings);
  terminal::defer_ending_signals();
  const search::census_result found = count_objects(wanted, where);
  if (!wanted.prints_each) std::cout << (wanted.json ? json_of(found) : table_of(found)) << std::flush;
  if (!wanted.output.empty()) save_census(wanted, found, where.rule);
  if (found.soups == wanted.soups.soups) return 0;
  std::cerr << "topolife: interrupted after " << found.soups << " soups\n";
  return 1;
}

}  // namespace command
