// The table of engines, and the choice among them.
#include "base/message.hpp"
#include "engines/runner.hpp"
#include "stores/listed_store.hpp"

#include <algorithm>
#include <array>

namespace topolife {
namespace detail {
namespace {

struct engine_entry {
  engine which;
  std::string_view name;
  std::string_view suits;
  obstacle (*find_obstacle)(const store&, const bound_rule&);
  runner_ptr (*start)(const job&);
};

obstacle no_obstacle(const store& /*cells*/, const bound_rule& /*rule*/) { return {}; }

/// Fastest first. The light cone can run anything, so the search ends there.
constexpr std::array engines{
    engine_entry{engine::dense, "dense", "a bounded lattice and a rule that can be tabulated", dense_obstacle,
                 start_dense},
    engine_entry{engine::graph, "graph", "a finite topology", graph_obstacle, start_graph},
    engine_entry{engine::tiles, "tiles",
                 "finitely many live cells on an unbounded lattice (a long run also tries hashlife)", tiles_obstacle,
                 start_tiles},
    engine_entry{engine::sparse, "sparse", "finitely many live cells", sparse_obstacle, start_sparse},
    engine_entry{engine::light_cone, "light-cone", "cells are computed when they are asked for", no_obstacle,
                 start_light_cone},
    engine_entry{engine::hashlife, "hashlife", "a regular pattern, far ahead", hashlife_obstacle, start_hashlife},
    engine_entry{engine::reference, "reference", "the definition", reference_obstacle, start_reference},
};

const engine_entry& entry_of(engine which) {
  const auto* const entry = std::ranges::find(engines, which, &engine_entry::which);
  if (entry == engines.end()) fail("there is no engine number ", static_cast<int>(which));
  return *entry;
}

bool is_nearly_empty(const store& cells) {
  const auto& numbers = cells.topology()->numbering;
  return numbers && dynamic_cast<const listed_store*>(&cells) != nullptr &&
         !is_worth_packing(*numbers, static_cast<std::size_t>(cells.population()));
}

}  // namespace

engine choose(const store& cells, const bound_rule& rule, engine wanted) {
  if (wanted != engine::automatic) {
    const obstacle problem = entry_of(wanted).find_obstacle(cells, rule);
    if (!problem.empty()) fail("the ", to_string(wanted), " engine cannot run this: ", problem);
    return wanted;
  }
  if (is_nearly_empty(cells) && sparse_obstacle(cells, rule).empty()) return engine::sparse;
  const auto can_run = [&](const engine_entry& entry) { return entry.find_obstacle(cells, rule).empty(); };
  return std::ranges::find_if(engines, can_run)->which;
}

std::string reason_for(engine chosen, const store& cells, const bound_rule& rule) {
  if (chosen == engine::sparse && is_nearly_empty(cells)) return "few live cells on a vast grid";
  std::string reason(entry_of(chosen).suits);
  for (const auto* faster = engines.begin(); faster->which != chosen; ++faster) {
    reason += concat("; not ", faster->name, ", as ", faster->find_obstacle(cells, rule));
  }
  return reason;
}

std::vector<engine> every_engine() {
  std::vector<engine> all(engines.size());
  std::ranges::transform(engines, all.begin(), &engine_entry::which);
  return all;
}

runner_ptr start(engine chosen, const job& task) { return entry_of(chosen).start(task); }

}  // namespace detail

std::string_view to_string(engine which) { return which == engine::automatic ? "auto" : detail::entry_of(which).name; }

engine parse_engine(std::string_view name) {
  if (name == "auto") return engine::automatic;
  std::string names = "auto";
  for (const detail::engine_entry& entry : detail::engines) {
    if (entry.name == name) return entry.which;
    names += detail::concat(", ", entry.name);
  }
  detail::fail("there is no engine ", detail::quote(name), "; the engines are ", names);
}

}  // namespace topolife
