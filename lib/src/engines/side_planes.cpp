#include "engines/side_planes.hpp"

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

side_planes::side_planes(const topology_ptr& topology, std::span<const side_input> wanted) {
  for (const side_input& one : wanted) {
    if (one.asked.what == question::kind::count || one.asked.what == question::kind::live) {
      starts_.push_back(nullptr);
      continue;
    }
    const auto digits = packed_store::from_slots(topology, std::bind_front(fill_digits, std::cref(*topology), one));
    starts_.push_back(fixed_.emplace_back(digits->bits()[0].clone()).data());
  }
}

}  // namespace topolife::detail
