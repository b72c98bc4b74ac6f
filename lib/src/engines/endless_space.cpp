#include "engines/endless_space.hpp"

#include "engines/cell_batch.hpp"
#include "rule/space_trial.hpp"
#include "topology/topology_cache.hpp"

namespace topolife::detail {

namespace {

struct nearby_cells {
  std::vector<representative> examples;
};

/// A cell of each kind. Off a lattice not every kind is known, so some speak for the rest only if the rule asks nothing
/// that would tell them apart.
std::vector<representative> cells_to_try(const bound_rule& rule) {
  const topology_data& topology = *rule.topology();
  if (!topology.lattice) {
    if (rule.data().takes_count || rule.data().takes_sum) return {{}};
    if (!topology.origin && topology.cache->known_cell() == nullptr) return {};
    const auto find = [&topology] {
      return std::make_shared<const nearby_cells>(nearby_cells{nearby_representatives(topology)});
    };
    return topology.cache->get<const nearby_cells>(find)->examples;
  }
  if (std::optional<std::vector<representative>> found = representatives_of(topology)) return *std::move(found);
  if (!can_have_background(topology) || topology.lattice->stencil().classes() > 1) return {};
  return {{middle_cell(*topology.lattice), highest_degree(topology)}};
}

}  // namespace

bool endless_space::advance(std::int64_t generation) {
  if (is_steady_) return true;
  const std::optional<any_value> next = rule_.data().values != nullptr
                                            ? next_value(generation)
                                            : any_value::of(rule_.uniform_after(*state_.data(), {generation}));
  if (!next || (!next->is_empty() && !can_have_background(*rule_.topology()))) return false;
  if (*next != state_) {
    state_ = *next;
  } else {
    is_steady_ = !rule_.data().is_timed;
  }
  return true;
}

std::optional<any_value> endless_space::next_value(std::int64_t generation) const {
  if (rule_.data().is_positional) return std::nullopt;
  constexpr int most_ways = 1 << 10;
  space_trial trial;
  cell_batch batch(rule_, &trial);
  value_buffer states(state_.type());
  value_buffer answer(state_.type(), 1);
  std::optional<any_value> next;
  for (const representative& example : cells_to_try(rule_)) {
    states.resize(example.degree + 1);
    state_.fill(states[0], states.size());
    int ways = 0;
    do {
      batch.step_one(example.cell, states, generation, answer[0]);
      if (trial.was_measured || (next && !next->is_like(answer[0])) || ++ways > most_ways) return std::nullopt;
      next.emplace(state_.type(), answer[0]);
    } while (trial.try_another());
  }
  return next;
}

}  // namespace topolife::detail
