// The table of engines, and the choice among them.
#include "world/running/choice.hpp"

#include "base/text/message.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace topolife {
namespace detail {
namespace {

struct engine_row {
  engine which;
  std::string_view name;
  const engine_interface* offers;
};

constexpr std::array engines{
    engine_row{engine::dense, "dense", &dense_engine},
    engine_row{engine::graph, "graph", &graph_engine},
    engine_row{engine::tiles, "tiles", &tiles_engine},
    engine_row{engine::loop, "loop", &loop_engine},
    engine_row{engine::sparse, "sparse", &sparse_engine},
    engine_row{engine::light_cone, "light-cone", &light_cone_engine},
    engine_row{engine::hashlife, "hashlife", &hashlife_engine},
    engine_row{engine::reference, "reference", &reference_engine},
};

const engine_row& table_row_of(engine which) {
  const auto* const row = std::ranges::find(engines, which, &engine_row::which);
  if (row == engines.end()) fail("there is no engine number ", static_cast<int>(which));
  return *row;
}

/// Why an engine is not to be chosen unless it is asked for.
obstacle objection_to(const engine_row& row, const store& cells, const bound_rule& rule, interval run,
                      const exclusions& barred) {
  const engine_interface& offers = *row.offers;
  if (std::ranges::count(barred.outgrown, row.which) > 0) return "the world has outgrown it";
  // This comes before the obstacles, since to find those a rule may be tried on empty space, which need not occur.
  if (rule.is_learnt_by_running() && offers.can_answer != nullptr && offers.can_answer(*rule.topology(), {})) {
    if (!barred.learnt) return "the rule is not being learnt";
    if (!offers.can_answer(*rule.topology(), *barred.learnt)) return "it cannot answer what the rule asks";
  }
  if (const obstacle problem = offers.find_obstacle(cells, rule, run); !problem.empty()) return problem;
  return offers.find_drawback != nullptr ? offers.find_drawback(rule, run) : "";
}

}  // namespace

const engine_interface& interface_of(engine which) { return *table_row_of(which).offers; }

choice choose(const world_size& size, const bound_rule& rule, interval run, engine wanted, const exclusions& barred) {
  const store& cells = size.cells;
  const auto can_run = [&](std::size_t row) { return objection_to(engines[row], cells, rule, run, barred).empty(); };
  if (wanted != engine::automatic) {
    const obstacle problem = interface_of(wanted).find_obstacle(cells, rule, run);
    if (!problem.empty()) fail("the ", to_string(wanted), " engine cannot run this: ", problem);
    return {wanted};
  }

  // Obstacles can be slow to find, so they are looked for only until an engine has none. The light cone never has.
  constexpr double over_budget = 1e100;  // Such an engine comes after all those that fit.
  const auto budget = static_cast<double>(memory_budget());
  const double a_step = 1 / static_cast<double>(std::max<std::int64_t>(run.steps, 1));
  std::array<double, engines.size()> costs;
  std::size_t gamble = engines.size();
  for (std::size_t row = 0; row < engines.size(); ++row) {
    const estimate cost = engines[row].offers->estimate_cost(size, rule);
    costs[row] = (cost.a_generation + (cost.start_up * a_step)) * (cost.bytes > budget ? over_budget : 1);
    if (cost.is_gamble) gamble = row;
  }
  const auto cheapest = [&costs] { return static_cast<std::size_t>(std::ranges::min_element(costs) - costs.begin()); };
  std::size_t best = cheapest();
  for (; !can_run(best); best = cheapest()) costs[best] = std::numeric_limits<double>::infinity();
  const bool is_race = gamble < engines.size() && gamble != best && can_run(gamble);
  return {engines[best].which, is_race ? engines[gamble].which : engine::automatic, costs[best]};
}

std::string reason_for(engine chosen, const store& cells, const bound_rule& rule, interval run,
                       const exclusions& barred) {
  std::string reason(interface_of(chosen).suits);
  for (const auto* other = engines.begin(); other->which != chosen; ++other) {
    const obstacle problem = objection_to(*other, cells, rule, run, barred);
    reason += concat("; not ", other->name, ", as ", problem.empty() ? "it would cost more" : problem);
  }
  return reason;
}

std::vector<engine> every_engine() {
  std::vector<engine> all(engines.size());
  std::ranges::transform(engines, all.begin(), &engine_row::which);
  return all;
}

}  // namespace detail

std::string_view to_string(engine which) {
  return which == engine::automatic ? "auto" : detail::table_row_of(which).name;
}

engine parse_engine(std::string_view name) {
  if (name == "auto") return engine::automatic;
  std::string names = "auto";
  for (const detail::engine_row& row : detail::engines) {
    if (row.name == name) return row.which;
    names += detail::concat(", ", row.name);
  }
  detail::fail("there is no engine ", detail::quote(name), "; the engines are ", names);
}

}  // namespace topolife
