// Each workload beside a baseline, in one run.
#include "report.hpp"

#include <hwy/targets.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <fstream>
#include <iostream>
#include <map>
#include <optional>

namespace benchmark {
namespace {

constexpr std::string_view help = R"(usage: benchmark [OPTIONS] [ROW...]
  ROW               the start of the names of the rows to run (all)
  --list            print the rows' names
  --json            print an object a row, rather than a table
  --avx2            hold the library to AVX2, on a processor that has more
  --chart FILE      also draw the ratios as SVG
  --rounds N        how many times the two sides take turns (3)
  --bgolly PROGRAM  another Golly
  --patterns FOLDER where Golly's pattern collection is
)";

struct options {
  std::vector<std::string_view> starts;
  golly peer;
  std::string chart;
  int rounds = 3;
  bool lists = false;
  bool json = false;
};

bool set_option(options& wanted, std::string_view name, std::string_view value) {
  if (name == "--rounds")
    return std::from_chars(value.begin(), value.end(), wanted.rounds).ptr == value.end() && wanted.rounds > 0;
  const std::map<std::string_view, std::string*> texts{
      {"--chart", &wanted.chart}, {"--bgolly", &wanted.peer.program}, {"--patterns", &wanted.peer.patterns}};
  if (texts.contains(name)) *texts.at(name) = value;
  return texts.contains(name);
}

std::optional<options> parse(std::span<char*> arguments) {
  options wanted;
  for (auto next = arguments.begin(); next != arguments.end();) {
    const std::string_view word = *next++;
    if (!word.starts_with('-')) {
      wanted.starts.push_back(word);
    } else if (word == "--avx2") {
      hwy::DisableTargets(HWY_AVX2 - 1);  // Better targets have lower bits. Machine code follows Highway's choice.
    } else if (word == "--list" || word == "--json") {
      (word == "--list" ? wanted.lists : wanted.json) = true;
    } else if (next == arguments.end() || !set_option(wanted, word, *next)) {
      return std::nullopt;
    } else {
      ++next;
    }
  }
  return wanted;
}

/// The sides take turns, so that both meet the same noise. A baseline that takes long runs only once.
result compare(const row& workload, int rounds) {
  constexpr std::chrono::seconds long_time(5);
  result best{&workload, in_own_process(workload.ours), {}};
  const auto began = std::chrono::steady_clock::now();
  best.baseline = in_own_process(workload.baseline);
  const bool is_slow = std::chrono::steady_clock::now() - began > long_time;
  if (best.ours.population != best.baseline.population) {
    throw std::runtime_error("the populations differ: " + std::to_string(best.ours.population) + " and " +
                             std::to_string(best.baseline.population));
  }
  for (int round = 1; round < rounds; ++round) {
    best.ours.seconds = std::min(best.ours.seconds, in_own_process(workload.ours).seconds);
    if (!is_slow) best.baseline.seconds = std::min(best.baseline.seconds, in_own_process(workload.baseline).seconds);
  }
  return best;
}

int run(const options& wanted) {
  std::vector<row> chosen = all_rows(wanted.peer);
  const auto names = [](std::string_view start, const row& one) { return one.name.starts_with(start); };
  for (const std::string_view start : wanted.starts) {
    if (std::ranges::any_of(chosen, std::bind_front(names, start))) continue;
    std::cerr << "no row's name starts with " << start << "; see --list\n";
    return 2;
  }
  std::erase_if(chosen, [&](const row& one) {
    return !wanted.starts.empty() && std::ranges::none_of(wanted.starts, [&](auto start) { return names(start, one); });
  });

  if (wanted.lists) {
    for (const row& one : chosen) std::cout << one.name << '\n';
    return 0;
  }
  if (!wanted.json) std::cout << table_heading();
  std::vector<result> results;
  for (const row& one : chosen) {
    try {
      results.push_back(compare(one, wanted.rounds));
      std::cout << (wanted.json ? json_line : table_line)(results.back()) << std::flush;
    } catch (const std::runtime_error& problem) {
      std::cerr << one.name << ": " << problem.what() << '\n';
    }
  }
  if (results.size() < chosen.size()) return 1;
  if (wanted.chart.empty() || std::ofstream(wanted.chart) << chart(results) << std::flush) return 0;
  std::cerr << wanted.chart << ": cannot be written\n";
  return 1;
}

}  // namespace
}  // namespace benchmark

int main(int argc, char** argv) {
  if (const auto wanted = benchmark::parse(std::span(argv + 1, argv + argc))) return benchmark::run(*wanted);
  std::cerr << benchmark::help;
  return 2;
}
