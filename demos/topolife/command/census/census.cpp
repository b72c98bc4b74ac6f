#include "command/census/census.hpp"

#include <topolife/core.hpp>
#include <topolife/io/files.hpp>
#include <topolife/pictures.hpp>

#include "command/census/census_record.hpp"
#include "command/census/sheet.hpp"
#include "command/output/output_checks.hpp"
#include "command/output/outputs.hpp"
#include "command/running/progress_line.hpp"
#include "command/running/rounds.hpp"
#include "terminal/alarm.hpp"
#include "terminal/signals.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <iostream>
#include <sstream>

namespace command {
namespace {

using namespace topolife;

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

void check_census_output(const census_request& wanted, const setting& where) {
  if (wanted.output.empty()) return;
  const std::optional<pictures::image_format> image = pictures::image_format_for(wanted.output);
  const bool is_sheet = image == pictures::image_format::svg || image == pictures::image_format::png;
  if (wanted.kind.empty() && !is_sheet && !wanted.output.ends_with(".json"))
    throw usage_error(
        "-o takes a sheet, as FILE.svg or FILE.png, or FILE.json; for a pattern, say which with --kind CODE");
  check_output_file(wanted.output, where.topology, where.rule);
  std::error_code ignored;
  const bool is_resumed_file = !wanted.resume.empty() && std::filesystem::weakly_canonical(wanted.output, ignored) ==
                                                             std::filesystem::weakly_canonical(wanted.resume, ignored);
  if (is_resumed_file && (is_sheet || !wanted.kind.empty()))
    throw usage_error("-o would replace the counts of --resume");
  if (wanted.kind.empty() || is_sheet) return;
  if (const file_format format = format_for(wanted.output); format != file_format::text && format != file_format::npy) {
    std::ostringstream nowhere;
    write_document(nowhere, {any_world(where.topology), where.rule}, format);
  }
}

/// A tally has no examples, so the first soup of each kind is run again.
std::vector<search::kind> examples_of(std::span<const tally::kind> kinds, const census_request& wanted,
                                      const setting& where) {
  search::soup_options options = wanted.soups;
  options.soups = 1;
  std::vector<search::kind> examples;
  for (const tally::kind& one : kinds) {
    options.seed = one.soup;
    const search::census_result left = search::census(where.topology, where.rule, options);
    for (const search::kind& found : left.kinds) {
      if (found.example.code == one.code) examples.push_back({one.count, found.example, one.soup});
    }
  }
  if (examples.size() < kinds.size()) throw error("a soup did not leave what the resumed census says that it did");
  return examples;
}

void save_census(const census_request& wanted, const tally& counted, const setting& where) {
  const std::optional<pictures::image_format> image = pictures::image_format_for(wanted.output);
  if (wanted.kind.empty() && !image) return save_bytes(wanted.output, json_of(counted));
  if (!wanted.kind.empty() && !counted.kinds.contains(wanted.kind))
    throw error("no soup left the object " + wanted.kind);
  const std::vector<search::kind> examples = examples_of(
      wanted.kind.empty() ? kinds_for_sheet(counted) : std::vector{counted.kinds.at(wanted.kind)}, wanted, where);
  if (image) return save_bytes(wanted.output, sheet_of(examples, where.rule, *image));
  std::vector<std::string> warnings;
  save_file(wanted.output, {examples.front().example.world, where.rule, {.name = wanted.kind}}, std::nullopt, warnings);
  warn(warnings);
}

/// Only the leader has a record.
void count_objects(const census_request& wanted, const setting& where, const crew& processes,
                   std::optional<census_record>& record) {
  const std::int64_t done_before = processes.greatest(record ? record->counted().soups : 0);
  const terminal::alarm listener(terminal::was_asked_to_end);
  progress_line progress(done_before, std::chrono::milliseconds(250), [&wanted](std::int64_t done, double rate) {
    return fmt::format("{} of {} soups, {:.0f} a second, {:.0f} s left", done, wanted.soups.soups, rate,
                       static_cast<double>(wanted.soups.soups - done) / rate);
  });
  const auto work = [&](std::uint64_t first, std::uint64_t end, const line_sink& print) {
    search::soup_options options = wanted.soups;
    options.seed += static_cast<std::uint64_t>(done_before) + first;
    options.soups = static_cast<std::int64_t>(end - first);
    options.limits.stop = listener.token();
    options.each = [&](std::uint64_t seed, const search::soup_result& left) {
      if (wanted.prints_each) {
        progress.clear();
        print(line_of_soup(seed, left, wanted.json));
      }
      progress.show(static_cast<std::int64_t>(seed + 1 - wanted.soups.seed));
    };
    const search::census_result found = search::census(where.topology, where.rule, options);
    return batch_report{found.soups < options.soups, json_of(tally_of(found))};
  };
  const auto print = [](std::string_view lines) { require_written(std::cout << lines); };
  const auto take = [&record](const std::string& summary) {
    require_written(std::cout.flush());  // A soup is counted only once its line is out.
    record->add(parse_tally(summary));
  };
  const auto soups = static_cast<std::uint64_t>(wanted.soups.soups - done_before);
  constexpr std::uint64_t few_soups = 32;
  const bool needs_rounds = processes.size() > 1 || !wanted.resume.empty();
  work_in_rounds(processes, {soups, needs_rounds ? few_soups : soups, work, print, take});
}

}  // namespace

int take_census(const census_request& wanted, const crew& processes) {
  const setting where = parse_setting(wanted.words, wanted.reading);
  warn(where.warnings);
  std::optional<census_record> record;
  processes.by_leader([&] {
    check_census_output(wanted, where);
    record.emplace(wanted, where);
  });
  terminal::defer_ending_signals();
  count_objects(wanted, where, processes, record);
  if (!record) return 0;

  const tally& counted = record->counted();
  if (!wanted.prints_each) std::cout << (wanted.json ? json_of(counted) : table_of(counted)) << std::flush;
  record->save();
  if (!wanted.output.empty()) save_census(wanted, counted, where);
  if (counted.soups == wanted.soups.soups) return 0;
  std::cerr << "topolife: interrupted after " << counted.soups << " soups\n";
  return 1;
}

}  // namespace command
