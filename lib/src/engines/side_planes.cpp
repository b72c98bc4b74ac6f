#include "engines/side_planes.hpp"

#include <topolife/detail/cell_test.hpp>

#include "stores/packed_store.hpp"

namespace topolife::detail {
namespace {

/// The digit for consecutive slots, which on a lattice are along one row.
void fill_digits(const topology_data& topology, const side_input& wanted, std::size_t slot, std::span<any_state> run) {
  if (wanted.asked.what == question::kind::presence) {
    std::ranges::fill(run, 1);
  } else if (wanted.asked.what == question::kind::degree) {
    for (any_state& digit : run) digit = topology.numbering->links()->steps_from(slot++).size() >> wanted.digit & 1;
  } else {
    const stencil& shape = topology.lattice->stencil();
    const auto period = static_cast<std::size_t>(shape.period(0));
    auto cell = topology.numbering->cell_at(slot).get<any_point>();
    for (std::size_t x = 0; x < run.size(); ++x, ++cell[0]) {
      run[x] = x < period ? shape.class_of(cell) >> wanted.digit & 1 : run[x - period];
    }
  }
}

}  // namespace

std::shared_ptr<const packed_store> answers_to(const cell_test& test, const topology_ptr& topology) {
  return packed_store::sampled(topology, topology->share ? confined(test.accepts, *topology->share) : test.accepts);
}

side_planes::side_planes(const topology_ptr& topology, std::span<const side_input> wanted)
    : topology_(*topology), wanted_(wanted.begin(), wanted.end()), starts_(wanted.size()) {
  for (std::size_t input = 0; input < wanted.size(); ++input) {
    const question& asked = wanted[input].asked;
    const auto keep = [&](const packed_store& digits) {
      starts_[input] = fixed_.emplace_back(digits.bits()[0].clone()).data();
    };
    switch (asked.what) {
      case question::kind::count:
      case question::kind::live: break;
      case question::kind::phase:
        if (uniform_.empty()) uniform_ = uniform_planes(layout_of(*topology)->words());
        break;
      case question::kind::chance:
        if (!draws_) draws_.emplace(*topology);
        inputs_of_draw_[{asked.seed, asked.subject}].push_back(input);
        break;
      case question::kind::test: keep(*answers_to(*asked.test, topology)); break;
      default:
        keep(*packed_store::from_slots(topology, std::bind_front(fill_digits, std::cref(*topology), wanted[input])));
    }
  }
}

side_planes::of_generation side_planes::at(step_time when, unsigned threads) const {
  of_generation sides{starts_};
  for (std::size_t input = 0; input < wanted_.size(); ++input) {
    if (wanted_[input].asked.what == question::kind::phase)
      sides.starts[input] = uniform_[digit_of_phase(wanted_[input], when.generation)].data();
  }
  for (const auto& [draw, inputs] : inputs_of_draw_) {
    std::vector<std::uint64_t> thresholds;
    for (const std::size_t input : inputs) thresholds.push_back(wanted_[input].asked.threshold);
    planes below = draws_->below(topology_, draw_stream::of(draw.first ^ when.seed, when.generation, draw.second),
                                 thresholds, threads);
    for (std::size_t k = 0; k < inputs.size(); ++k)
      sides.starts[inputs[k]] = sides.drawn.emplace_back(std::move(below[k])).data();
  }
  return sides;
}

}  // namespace topolife::detail
