#include "world/cycles/lane_stepper.hpp"

#include "bits/kernels.hpp"
#include "circuit/rule_circuit.hpp"
#include "topology/topology_cache.hpp"

#include <topolife/detail/cell_test.hpp>

#include <algorithm>

namespace topolife::detail {
namespace {

/// The circuit's inputs are the planes of the cell, and then those of each neighbour.
class lane_wires final : public neighbour_wires {
 public:
  lane_wires(const topology_data& topology, std::size_t depth, std::size_t places)
      : classes_(topology.lattice ? topology.lattice->stencil().classes() : 1), depth_(depth), places_(places) {}

  wire look(circuit& gates, wire from, std::size_t place) const override {
    const std::vector<wire> inputs = gates.inputs();
    return gates.as_if(from, std::span(inputs).subspan((place + 1) * depth_, depth_));
  }

  std::size_t places() const override { return places_; }
  std::size_t classes() const override { return classes_; }
  wire presence(circuit& gates) const override { return gates.inputs()[depth_ - 1]; }

 private:
  std::size_t classes_;
  std::size_t depth_;
  std::size_t places_;
};

/// The same answer in every lane, for each slot.
plane answers_in_lanes(const topology_data& topology, const side_input& wanted, std::size_t slots) {
  plane answers = plane::zeroed(slots * vector_words, 0);
  for (std::size_t slot = 0; slot < topology.numbering->slots(); ++slot) {
    if (topology.numbering->is_vacant(slot)) continue;
    const any_cell cell = topology.numbering->cell_at(slot);
    std::size_t answer = 1;
    if (wanted.asked.what == question::kind::test) answer = wanted.asked.test->accepts.at(cell);
    if (wanted.asked.what == question::kind::cell_class)
      answer = topology.lattice->stencil().class_of(cell.coordinates());
    std::fill_n(answers.data() + (slot * vector_words), vector_words, word{0} - (answer >> wanted.digit & 1));
  }
  return answers;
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

bool lane_stepper::suits(const topology_data& topology) {
  constexpr std::size_t most_slots = 1 << 16;
  constexpr std::size_t most_neighbours = 128;
  return topology.numbering && topology.numbering->slots() <= most_slots && topology.numbering->cells() > 0 &&
         places_around(topology) <= most_neighbours && highest_degree(topology) > 0;
}

lane_stepper::lane_stepper(const bound_rule& rule)
    : slots_(rule.topology()->numbering->slots()),
      depth_(planes_for(rule.states())),
      places_(places_around(*rule.topology())),
      inputs_a_cell_(depth_ + (rule.graph()->asks_presence() ? 1 : 0)),
      period_(static_cast<std::size_t>(rule.period())),
      code_(rule_circuit(circuit(batch_words, inputs_a_cell_ * (places_ + 1)),
                         lane_wires(*rule.topology(), inputs_a_cell_, places_), *rule.graph())) {
  const std::size_t padded = round_up(slots_, cells_at_once);
  links_.resize(padded * places_, static_cast<std::uint32_t>(padded * vector_words));
  for (std::size_t slot = 0; slot < slots_; ++slot) {
    std::size_t link = (slot / cells_at_once * cells_at_once * places_) + (slot % cells_at_once);
    for (const std::optional<std::size_t> other : slots_around(*rule.topology(), slot)) {
      if (other) links_[link] = static_cast<std::uint32_t>(*other * vector_words);
      link += cells_at_once;
    }
  }
  while (gathered_.size() < inputs_a_cell_) gathered_.push_back(plane::zeroed(places_ * batch_words, 0));
  if (inputs_a_cell_ > depth_) presence_ = answers_in_lanes(*rule.topology(), {{question::kind::presence}}, padded + 1);
  for (const side_input& wanted : code_.side_inputs()) {
    const bool is_phase = wanted.asked.what == question::kind::phase;
    sides_.push_back(is_phase ? plane::zeroed(batch_words, 0) : answers_in_lanes(*rule.topology(), wanted, padded));
  }
}

planes lane_stepper::make_worlds() const {
  planes worlds;
  while (worlds.size() < depth_) worlds.push_back(plane::zeroed(rows() * vector_words, 0));
  return worlds;
}

/// Tells the circuit each lane's phase, and moves the hands on.
void lane_stepper::tick(const word* clock, word* next_clock) {
  for (std::size_t k = 0; k < sides_.size(); ++k) {
    const side_input& wanted = code_.side_inputs()[k];
    if (wanted.asked.what != question::kind::phase) continue;
    std::array<word, vector_words> digit{};
    for (std::size_t i = 0; i < period_ * vector_words; ++i)
      digit[i % vector_words] |=
          digit_of_phase(wanted, static_cast<std::int64_t>(i / vector_words)) != 0 ? clock[i] : 0;
    for (std::size_t i = 0; i < batch_words; ++i) sides_[k].data()[i] = digit[i % vector_words];
  }
  std::rotate_copy(clock, clock + ((period_ - 1) * vector_words), clock + (period_ * vector_words), next_clock);
}

void lane_stepper::step(const planes& from, planes& to) {
  tick(from[0].data() + (clock_row() * vector_words), to[0].data() + (clock_row() * vector_words));
  std::vector<const word*> inputs(inputs_a_cell_ * (places_ + 1));
  std::vector<word*> outputs(depth_);
  std::vector<const word*> sides(sides_.size());
  for (std::size_t k = inputs_a_cell_; k < inputs.size(); ++k)
    inputs[k] = gathered_[k % inputs_a_cell_].data() + (((k / inputs_a_cell_) - 1) * batch_words);
  for (std::size_t first = 0; first < slots_; first += cells_at_once) {
    for (std::size_t k = 0; k < inputs_a_cell_; ++k) {
      const word* const source = k < depth_ ? from[k].data() : presence_->data();
      gather_vectors(source, std::span(links_).subspan(first * places_, cells_at_once * places_), gathered_[k].data());
      inputs[k] = source + (first * vector_words);
      if (k < depth_) outputs[k] = to[k].data() + (first * vector_words);
    }
    for (std::size_t k = 0; k < sides.size(); ++k)
      sides[k] =
          sides_[k].data() + (code_.side_inputs()[k].asked.what == question::kind::phase ? 0 : first * vector_words);
    code_.run(inputs, outputs, 1, sides);
  }
  // What the circuit made of the slots that only fill the last batch must not be compared.
  for (plane& one : to) std::fill(one.data() + (slots_ * vector_words), one.data() + (clock_row() * vector_words), 0);
}

}  // namespace topolife::detail
