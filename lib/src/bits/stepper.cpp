#include "bits/stepper.hpp"

#include "stores/packed_store.hpp"
#include "topology/topology_cache.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

std::shared_ptr<const stepper> stepper_for(const topology_data& topology,
                                           const std::shared_ptr<const rule_table>& table, stepper_factory make) {
  constexpr std::size_t most_kept = 4;
  const std::scoped_lock lock(topology.cache->steppers_mutex);
  auto& kept = topology.cache->steppers;
  for (const auto& [known_table, known] : kept) {
    if (known_table == table || *known_table == *table) return known;
  }
  if (kept.size() == most_kept) kept.erase(kept.begin());
  return kept.emplace_back(table, make(topology, table)).second;
}

}  // namespace

store_ptr advance_packed(const store_ptr& start, const bound_rule& rule, std::int64_t steps, stepper_factory make) {
  const std::shared_ptr<const packed_store> packed = as_packed(start);
  const layout& places = layout_of(*start->topology());
  const std::shared_ptr<const stepper> kernel = stepper_for(*start->topology(), rule.tabulated().table, make);
  const std::size_t depth = planes_for(rule.states());

  planes now;
  planes next;
  const planes* from = &packed->bits();
  if (from->size() != depth) {
    for (std::size_t k = 0; k < std::min(depth, from->size()); ++k) now.push_back((*from)[k].clone());
    places.extend(now, rule.states());
    from = &now;
  }
  for (std::int64_t done = 0; done < steps; ++done) {
    while (next.size() < depth) next.push_back(plane::to_overwrite(places.words(), places.margin()));
    kernel->step(*from, next);
    for (plane& one : next) places.seal(one.data());
    std::swap(now, next);
    from = &now;
  }
  return std::make_shared<const packed_store>(start->topology(), std::move(now), rule.states());
}

}  // namespace topolife::detail
