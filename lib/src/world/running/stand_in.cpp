// No engine that makes a circuit knows of weights, and none need: a link of weight 3 counts as three links do. So a
// world is carried to a topology that repeats its links, is run there, and comes back in a store that only forwards.
// A rule that asks for its neighbours one by one would see the repeats. It is stopped by `links_wanted` before it does,
// and the run starts again on the topology itself.
#include "world/running/stand_in.hpp"

#include "engines/runner.hpp"
#include "rule/experience.hpp"
#include "topology/topology_cache.hpp"
#include "world/running/carried_store.hpp"
#include "world/running/choice.hpp"
#include "world/running/journey.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace topolife::detail {
namespace {

/// Whether one cell's links can be repeated. Past this mean weight, the loop is quicker than a circuit would be.
bool are_worth_repeating(std::span<const double> weights, double most_repeats) {
  constexpr double highest_mean = 64;
  const auto links = static_cast<double>(weights.size());
  return std::ranges::all_of(weights, [](double weight) { return weight > 0 && weight == std::trunc(weight); }) &&
         std::reduce(weights.begin(), weights.end()) <= std::min(links + most_repeats, links * highest_mean);
}

std::optional<topology_data> lattice_with_repeats(const topology_data& weighted) {
  constexpr double most_repeats = 4096;
  const stencil& shape = weighted.lattice->stencil();
  for (std::size_t number = 0; number < shape.classes(); ++number) {
    if (!are_worth_repeating(shape.weights_of_class(number), most_repeats)) return std::nullopt;
  }
  topology_data repeated = lattice_topology(lattice(weighted.lattice->axes(), with_repeats_for_weights(shape)));
  repeated.share = weighted.share;
  return repeated;
}

std::optional<topology_data> graph_with_repeats(const topology_data& weighted) {
  constexpr double most_repeats = 255;
  const numbering& numbers = *weighted.numbering;
  link_table links(static_cast<double>(numbers.slots()));
  std::vector<link_table::step> steps;
  for (std::size_t slot = 0; slot < numbers.slots(); ++slot) {
    const std::span<const double> weights = weighted.weights_by_slot->from(slot);
    if (!are_worth_repeating(weights, most_repeats)) return std::nullopt;
    steps.clear();
    for (std::size_t place = 0; const link_table::step step : numbers.links()->steps_from(slot))
      steps.insert(steps.end(), static_cast<std::size_t>(weights[place++]), step);
    if (!numbers.is_vacant(slot)) links.record(slot, steps);
  }
  topology_data repeated;
  repeated.resolve = weighted.resolve;
  repeated.origin = weighted.origin;
  repeated.restrict_to(relinked(weighted.numbering, std::move(links)));
  if (!graph_engine.can_answer(repeated, {})) return std::nullopt;
  return repeated;
}

struct repeated_links {
  /// Null if the weights do not allow it.
  topology_ptr topology;
};

topology_ptr topology_with_repeats(const topology_data& weighted) {
  const auto make = [&weighted] {
    std::optional<topology_data> made =
        weighted.lattice ? lattice_with_repeats(weighted) : graph_with_repeats(weighted);
    if (made) made->repeats_stand_for_weights = true;
    return std::make_shared<const repeated_links>(
        repeated_links{made ? std::make_shared<const topology_data>(*std::move(made)) : nullptr});
  };
  return weighted.cache->get<const repeated_links>(make)->topology;
}

/// The light cone has the dense engine run its boxes.
bool may_use_circuit(engine wanted) {
  return wanted == engine::automatic || wanted == engine::light_cone || interface_of(wanted).can_answer != nullptr;
}

}  // namespace

std::optional<stand_in> stand_in::of(const rule_ptr& rule, engine wanted) {
  const topology_data& weighted = *rule->topology();
  if (!weighted.has_weights() || (!weighted.lattice && !weighted.numbering) || !may_use_circuit(wanted))
    return std::nullopt;
  if (rule->data().is_unstoppable || (wanted == engine::automatic && rule->past().has_wanted_links))
    return std::nullopt;
  topology_ptr repeated = topology_with_repeats(weighted);
  return repeated ? std::optional(stand_in(rule, std::move(repeated))) : std::nullopt;
}

std::optional<stand_in> stand_in::of_counting(const rule_ptr& rule, engine wanted) {
  return rule->data().takes_count ? of(rule, wanted) : std::nullopt;
}

world_data stand_in::there(world_data world) const {
  world.cells = carried_to(topology_, world.cells);
  world.topology = topology_;
  return world;
}

world_data stand_in::back(world_data world) const {
  world.cells = seen_from(original_->topology(), std::move(world.cells));
  world.topology = original_->topology();
  return world;
}

/// A search for a cycle asks the original what the rule has asked about time.
void stand_in::pass_on_clock() const {
  if (!original_->data().is_timed) return;
  const rule_ptr bound = detail::bind(rule(), topology_, [](const bound_rule& /*kept*/) { return false; });
  original_->at(0).clock->note_period(bound->period());
  if (bound->has_asked_generation()) original_->at(0).clock->note_generation();
}

std::optional<world_data> stand_in::run(const world_data& start, const evolution& task) const {
  try {
    world_data end = evolution{rule(), task.steps, task.options}.run(there(start));
    // Cells that are computed when they are asked for would call the rule after it is too late to start again.
    if (!end.cells->is_listable() && !original_->data().takes_count) return std::nullopt;
    pass_on_clock();
    return back(std::move(end));
  } catch (const surroundings::links_wanted&) {
    original_->past().has_wanted_links = true;
    return std::nullopt;
  } catch (const outgrown_bytes& problem) {
    pass_on_clock();
    throw outgrown_bytes(problem, back(problem.reached));
  } catch (const outgrown_error& problem) {
    throw outgrown_error(problem.what(), access::face<any_world>(back(access::data(problem.reached()))));
  }
}

std::optional<engine_choice> stand_in::choose(const world_data& start, const evolution& task) const {
  try {
    return evolution{rule(), task.steps, task.options}.choose(there(start), state_type_of<any_state>());
  } catch (const surroundings::links_wanted&) {
    return std::nullopt;
  }
}

}  // namespace topolife::detail
