// benchmark [--bgolly PROGRAM] [ROW...]: each workload beside a baseline, on one thread, as a Markdown table.
#include "rows.hpp"

#include <cstdio>
#include <exception>
#include <stdexcept>

int main(int argc, char** argv) {
  std::vector<std::string> wanted(argv + 1, argv + argc);
  std::string bgolly = "bgolly";
  if (wanted.size() >= 2 && wanted[0] == "--bgolly") {
    bgolly = wanted[1];
    wanted.erase(wanted.begin(), wanted.begin() + 2);
  }

  int rows_run = 0;
  int failures = 0;
  std::puts(
      "| Row | Seconds | G cells a second | Baseline | Its seconds | Ratio |\n| --- | --: | --: | --- | --: | --: |");
  for (const benchmark::row& row : benchmark::all_rows(bgolly)) {
    const auto names_it = [&row](const std::string& start) { return row.name.starts_with(start); };
    if (!wanted.empty() && std::ranges::none_of(wanted, names_it)) continue;
    ++rows_run;
    try {
      const auto [seconds, baseline_seconds, updates, populations_agree] = row.run();
      if (!populations_agree) throw std::runtime_error("the populations differ");
      std::printf("| %s | %.3f | ", row.name.c_str(), seconds);
      if (updates > 0) std::printf("%.1f ", updates / seconds / 1e9);
      std::printf("| %s | %.3f | %.1f |\n", row.baseline.c_str(), baseline_seconds, baseline_seconds / seconds);
      std::fflush(stdout);
    } catch (const std::exception& problem) {
      std::fprintf(stderr, "%s: %s\n", row.name.c_str(), problem.what());
      ++failures;
    }
  }
  if (rows_run == 0) std::fputs("no row has such a name\n", stderr);
  return failures == 0 && rows_run > 0 ? 0 : 1;
}
