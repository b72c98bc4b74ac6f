#include "report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace benchmark {
namespace {

std::string three_figures(double value) { return fmt::format(fmt::runtime(value < 100 ? "{:.3g}" : "{:.0f}"), value); }

}  // namespace

std::string table_heading() {
  return "| Row | ms | G cells/s | Peak MiB | Baseline | Its ms | Times as fast |\n"
         "| --- | --: | --: | --: | --- | --: | --: |\n";
}

std::string table_line(const result& one) {
  const measurement& ours = one.ours;
  return fmt::format(
      "| {} | {} | {} | {:.0f} | {} | {} | {} |\n", one.workload->name, three_figures(1e3 * ours.seconds),
      ours.updates > 0 ? three_figures(ours.updates / ours.seconds / 1e9) : "", ours.peak_bytes / (1 << 20),
      one.workload->baseline_name, three_figures(1e3 * one.baseline.seconds), three_figures(one.ratio()));
}

std::string json_line(const result& one) {
  const measurement& ours = one.ours;
  return fmt::format(R"({{"row":"{}","seconds":{},"cells_per_second":{},"peak_bytes":{:.0f},"population":{},)"
                     R"("baseline":"{}","baseline_seconds":{},"ratio":{}}})"
                     "\n",
                     one.workload->name, ours.seconds,
                     ours.updates > 0 ? fmt::format("{}", ours.updates / ours.seconds) : "null", ours.peak_bytes,
                     ours.population, one.workload->baseline_name, one.baseline.seconds, one.ratio());
}

std::string chart(std::span<const result> results) {
  constexpr double left = 240;
  constexpr double decade = 120;
  constexpr double top = 56;
  constexpr double pitch = 20;
  std::string bars;
  double y = top;
  int decades = 1;
  for (const result& one : results) {
    if (one.workload->is_internal) continue;
    const double length = decade * std::log10(one.ratio());
    const double start = left + std::min(length, 0.0);
    const double end = left + std::max(length, 0.0);
    decades = std::max(decades, static_cast<int>(std::ceil(length / decade)));
    bars +=
        fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="end">{}</text>)", start - 8, y + 12, one.workload->name);
    bars += fmt::format(R"(<rect x="{:.1f}" y="{}" width="{:.1f}" height="15" fill="{}"/>)", start, y, end - start,
                        one.workload->baseline_name.starts_with("bgolly") ? "#1f6f78" : "#c9a25a");
    bars += fmt::format(R"(<text x="{:.1f}" y="{}">{} <tspan fill="#667">x {}</tspan></text>)", end + 6, y + 12,
                        three_figures(one.ratio()), one.workload->baseline_name);
    bars += '\n';
    y += pitch;
  }
  std::string scale;
  for (int power = 0; power <= decades; ++power) {
    scale +=
        fmt::format(R"(<path d="M{0} {1}V{2}" stroke="#ddd"/><text x="{0}" y="{3}" text-anchor="middle">{4}</text>)",
                    left + (decade * power), top - 6, y, top - 12, std::pow(10, power));
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" font-family="sans-serif" font-size="12">
<rect width="{0}" height="{1}" fill="#fff"/><text x="{2}" y="20" font-size="14">Times as fast as the baseline, on one thread</text>
{3}
{4}</svg>
)",
      left + (decade * decades) + 160, y + 10, left, scale, bars);
}

}  // namespace benchmark
