#include "world/lane_stepper.hpp"

#include "bits/kernels.hpp"
#include "circuit/rule_circuit.hpp"
#include "topology/topology_cache.hpp"

namespace topolife::detail {
namespace {

/// Its inputs are the planes of the cell, and then those of each neighbour.
netlist circuit_of_lanes(const rule_table& table, std::size_t degree, std::size_t words) {
  const std::size_t depth = planes_for(table.states);
  circuit gates(words, depth * (degree + 1));
  const std::vector<wire> inputs = gates.inputs();
  const auto state_at = [&](std::size_t place) { return std::span(inputs).subspan(place * depth, depth); };
  std::vector<tally> seen;
  for (int group = 1; table.by_counts && group <= table.groups; ++group) {
    adder count(gates, count_width(table));
    for (std::size_t place = 1; place <= degree; ++place)
      count.add(tally::of(is_counted(gates, table, state_at(place), count_of_group(group))));
    seen.push_back(std::move(count).total());
  }
  for (std::size_t place = 1; !table.by_counts && place <= degree; ++place)
    seen.push_back(group_number(gates, table, state_at(place)));
  std::vector<wire> next = next_state(gates, table, {state_at(0), seen});
  return std::move(gates).finish(std::move(next));
}

/// How long a list `slots_around` can give. On a thin lattice, that is more than any cell has neighbours.
std::size_t places_around(const topology_data& topology) {
  const std::optional<lattice>& grid = topology.lattice;
  return grid ? static_cast<std::size_t>(grid->stencil().size(grid->dimensions())) : highest_degree(topology);
}

/// On a lattice each neighbour keeps its place in the stencil, even if one before it is missing.
std::vector<std::optional<std::size_t>> slots_around(const topology_data& topology, std::size_t slot) {
  std::vector<std::optional<std::size_t>> around;
  if (const link_table* const links = topology.numbering->links()) {
    for (const link_table::step step : links->steps_from(slot)) around.emplace_back(link_table::follow(slot, step));
    return around;
  }
  const auto cell = topology.numbering->cell_at(slot).get<any_point>();
  for (const any_point& offset : offsets_at(topology, cell)) {
    const std::optional<any_point> other = topology.lattice->resolve(cell + offset);
    around.push_back(other ? topology.numbering->slot_of(*other) : std::nullopt);
  }
  return around;
}

}  // namespace

bool lane_stepper::suits(const bound_rule& rule) {
  constexpr std::size_t most_slots = 1 << 16;
  constexpr std::size_t most_neighbours = 128;
  const topology_data& topology = *rule.topology();
  if (!topology.numbering || topology.numbering->slots() > most_slots || topology.numbering->cells() == 0 ||
      places_around(topology) > most_neighbours || highest_degree(topology) == 0 || rule.data().is_timed)
    return false;
  const rule_table* const table = rule.tabulated().table.get();
  return table != nullptr && !table->tree && !table->diagram && table->next[1].empty();
}

lane_stepper::lane_stepper(const bound_rule& rule)
    : slots_(rule.topology()->numbering->slots()),
      depth_(planes_for(rule.states())),
      places_(places_around(*rule.topology())),
      code_(circuit_of_lanes(*rule.tabulated().table, places_, cells_at_once * vector_words)) {
  const std::size_t padded = round_up(slots_, cells_at_once);
  links_.resize(padded * places_, static_cast<std::uint32_t>(padded * vector_words));
  for (std::size_t slot = 0; slot < slots_; ++slot) {
    std::size_t link = (slot / cells_at_once * cells_at_once * places_) + (slot % cells_at_once);
    for (const std::optional<std::size_t> other : slots_around(*rule.topology(), slot)) {
      if (other) links_[link] = static_cast<std::uint32_t>(*other * vector_words);
      link += cells_at_once;
    }
  }
  while (gathered_.size() < depth_) gathered_.push_back(plane::zeroed(places_ * cells_at_once * vector_words, 0));
}

planes lane_stepper::make_worlds() const {
  planes worlds;
  while (worlds.size() < depth_)
    worlds.push_back(plane::zeroed((round_up(slots_, cells_at_once) + 1) * vector_words, 0));
  return worlds;
}

void lane_stepper::step(const planes& from, planes& to) {
  constexpr std::size_t batch_words = cells_at_once * vector_words;
  std::vector<const word*> inputs(depth_ * (places_ + 1));
  std::vector<word*> outputs(depth_);
  for (std::size_t k = depth_; k < inputs.size(); ++k)
    inputs[k] = gathered_[k % depth_].data() + (((k / depth_) - 1) * batch_words);
  for (std::size_t first = 0; first < slots_; first += cells_at_once) {
    for (std::size_t k = 0; k < depth_; ++k) {
      gather_vectors(from[k].data(), std::span(links_).subspan(first * places_, cells_at_once * places_),
                     gathered_[k].data());
      inputs[k] = from[k].data() + (first * vector_words);
      outputs[k] = to[k].data() + (first * vector_words);
    }
    code_.run(inputs, outputs, 1);
  }
}

}  // namespace topolife::detail
