#include "command/output/report.hpp"

#include <topolife/core.hpp>

#include "terminal/animation.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <sstream>
#include <utility>

namespace command {
namespace {

using namespace topolife;
using json = nlohmann::ordered_json;

std::string as_json(const any_point& p) { return fmt::format(FMT_COMPILE("[{}]"), fmt::join(p, ",")); }

std::string as_json(const std::string& text) { return json(text).dump(-1, ' ', true, json::error_handler_t::replace); }

std::map<std::string, std::int64_t> counts_of(const search::settlement& ash) {
  std::map<std::string, std::int64_t> counts;
  for (const search::object& one : ash.objects) ++counts[one.code];
  return counts;
}

std::string objects_text(const search::settlement& ash) {
  const std::map<std::string, std::int64_t> counts = counts_of(ash);
  std::vector<std::pair<std::string, std::int64_t>> rows(counts.begin(), counts.end());
  std::ranges::stable_sort(rows, std::greater{}, &std::pair<std::string, std::int64_t>::second);
  std::string text = fmt::format("\nfrom generation {} it is {} object{}", ash.generation, ash.objects.size(),
                                 ash.objects.size() == 1 ? "" : "s");
  for (const auto& [code, count] : rows) text += fmt::format("\n{:6} {}", count, code);
  return text;
}

std::string population_text(const any_world& w) {
  try {
    return fmt::format("population {}{}", population(w), background(w) == 0 ? "" : " against a live background");
  } catch (const error&) {
    return "too many live cells to count";
  }
}

/// Nothing for a lattice or an endless topology. A link that runs both ways counts once, except in a directed graph.
std::optional<std::size_t> count_links(const any_space& topology) {
  if (topology.lattice() || !topology.is_finite()) return std::nullopt;
  // Every summary of a run, and of each of its seeds, is about the one topology.
  static const std::size_t count = [&topology] {
    const detail::link_table& links = *detail::access::data(topology)->numbering->links();
    const bool is_directed = topology.name().starts_with("digraph") || topology.name().starts_with("weighted-digraph");
    std::size_t total = 0;
    for (std::size_t cell = 0; cell < topology.cells().size(); ++cell)
      total += static_cast<std::size_t>(
          std::ranges::count_if(links.steps_from(cell), [=](auto step) { return is_directed || step >= 0; }));
    return total;
  }();
  return count;
}

}  // namespace

summary_writer::summary_writer(const any_space& topology, const any_rule& rule)
    : cells_(topology.is_finite() ? std::to_string(topology.cells().size()) : "null") {
  const notation words = notation_of(topology, rule);
  words_ = fmt::format(R"("topology":{},"neighbours":{},"rule":{})", as_json(words.topology),
                       words.neighbours.empty() ? "null" : as_json(words.neighbours), as_json(words.rule));
  if (const std::optional<std::size_t> links = count_links(topology)) links_ = fmt::format(R"(,"links":{})", *links);
}

std::string summary_writer::line(const run_figures& figures, std::string_view ending) const {
  const std::optional<any_region>& box = figures.bounds;
  std::string repeat = figures.sought_cycle ? R"(,"cycle":null)" : "";
  if (const std::optional<cycle>& found = figures.cycle)
    repeat = fmt::format(FMT_COMPILE(R"(,"cycle":{{"start":{},"period":{},"shift":{}}})"), found->start, found->period,
                         as_json(found->shift));
  return fmt::format(
      FMT_COMPILE(
          R"({{"generation":{},"population":{},"cells":{},"seed":{},"background":{},"bounds":{},{},"engine":"{}","seconds":{}{}{}{}}}{})"),
      figures.generation, figures.population, cells_, figures.seed ? std::to_string(*figures.seed) : "null",
      figures.background,
      box ? fmt::format(FMT_COMPILE(R"({{"min":{},"max":{}}})"), as_json(box->min), as_json(box->max)) : "null", words_,
      to_string(figures.engine), figures.seconds, links_, repeat, figures.more, ending);
}

std::string json_summary(const request& wanted, const outcome& result) {
  const any_world& w = result.state.world;
  std::string objects = wanted.objects ? R"(,"settled":null,"objects":null)" : "";
  if (result.ash)
    objects = fmt::format(R"(,"settled":{},"objects":{})", result.ash->generation, json(counts_of(*result.ash)).dump());
  return summary_writer(w.topology(), result.state.rule)
      .line({w.generation(), population(w), result.seed, background(w),
             w.topology().lattice() ? bounds(w) : std::nullopt, result.engine, result.seconds, wanted.until_cycle,
             result.cycle, objects});
}

std::string plain_summary(const request& wanted, const outcome& result) {
  const any_world& w = result.state.world;
  const notation words = notation_of(w.topology(), result.state.rule);
  const std::optional<std::size_t> links = count_links(w.topology());
  const std::string size = links ? fmt::format(" ({} cells, {} links)", w.topology().cells().size(), *links) : "";
  std::string text =
      fmt::format("generation {}, {}: {} on {}{}{}{}, {} engine, {:.3g} s", w.generation(), population_text(w),
                  words.rule, words.topology, words.neighbours.empty() ? "" : " with ", words.neighbours, size,
                  to_string(result.engine), result.seconds);
  if (const std::optional<cycle>& found = result.cycle) {
    const bool moves = found->shift != any_point::filled(found->shift.size());
    text += fmt::format("\ngeneration {} came back: the period is {}{}", found->start, found->period,
                        moves ? ", moving by " + to_string(found->shift) : "");
  } else if (wanted.until_cycle && result.trouble.empty()) {
    text += fmt::format("\nnothing came back within the limit of {} generations",
                        wanted.generations.value_or(default_cycle_limit));
  }
  if (result.ash) text += objects_text(*result.ash);
  if (wanted.objects && !result.ash && result.trouble.empty())
    text += fmt::format("\nit did not settle within the limits of {} generations and {} live cells",
                        wanted.limits.generations, wanted.limits.population);
  return terminal::harmless(text);
}

std::string picture_of(const request& wanted, const any_world& w) {
  const glyphs style{.alive = wanted.alive.value_or("*"), .dead = wanted.dead.value_or(" "), .skewed = wanted.skewed};
  if (wanted.window) return display(w, *wanted.window, style);
  if (w.topology().lattice() || wanted.format) return display(w, style);
  std::ostringstream list;
  list << w;
  return list.str();
}

bool fits_screen(const request& wanted, const any_world& w) {
  if (wanted.window) return true;
  const terminal::screen_size screen = terminal::screen();
  const any_space topology = w.topology();
  const std::optional<lattice>& grid = topology.lattice();
  if (!grid) return std::cmp_less_equal(population(w), screen.rows);

  const std::optional<any_region> box = grid->extent() ? grid->extent() : bounds(w);
  if (!box) return false;
  // Axes take turns to go across and down, and from the third on each adds a border.
  std::array<double, 2> size{wanted.skewed ? 3.0 : 1.0, 1};
  for (std::size_t number = 0; number < grid->dimensions(); ++number) {
    const coordinate own = grid->axes()[number].length;
    const auto length = static_cast<double>(own != 0 ? own : box->max[number] - box->min[number] + 1);
    double& extent = size.at(number % 2);
    extent = number < 2 ? extent * length : ((extent + 1) * length) + 1;
  }
  return size[0] <= static_cast<double>(screen.columns) && size[1] <= static_cast<double>(screen.rows);
}

}  // namespace command
