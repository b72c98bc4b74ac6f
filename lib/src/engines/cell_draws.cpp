#include "engines/cell_draws.hpp"

#include "base/arithmetic.hpp"
#include "base/interruption.hpp"
#include "base/parallel.hpp"
#include "bits/chance.hpp"
#include "layouts/bit_runs.hpp"

namespace topolife::detail {

cell_draws::cell_draws(const topology_data& topology) {
  const numbering& numbers = *topology.numbering;
  const std::size_t row = topology.lattice ? static_cast<std::size_t>(topology.lattice->axes()[0].length) : 1;
  hash_index known(purpose);
  for (std::size_t slot = 0; slot < numbers.slots(); slot += row) {
    heed_interruption();
    if (!numbers.is_vacant(slot)) add(slot, place_in_draws(cell_access::hash(numbers.cell_at(slot))), row, known);
  }
  groups_.resize(round_up(groups_.size(), vector_words));
}

void cell_draws::add(std::size_t slot, std::uint64_t place, std::size_t count, hash_index& known) {
  while (count > 0) {
    const std::uint64_t group = place / cells_a_group;
    const std::size_t number = known.find_or_add(
        hash_index::shorten(group), [&](std::size_t other) { return groups_[other] == group; },
        [&] { groups_.push_back(group); });
    const slot_span next{slot, (number * cells_a_group) + (place % cells_a_group),
                         std::min<std::size_t>(count, cells_a_group - (place % cells_a_group))};
    const bool continues = !spans_.empty() && spans_.back().slot + spans_.back().count == next.slot &&
                           spans_.back().bit + spans_.back().count == next.bit;
    if (continues) {
      spans_.back().count += next.count;
    } else {
      spans_.push_back(next);
    }
    slot += next.count;
    place += next.count;
    count -= next.count;
  }
}

planes cell_draws::below(const topology_data& topology, const draw_stream& stream,
                         std::span<const std::uint64_t> thresholds, unsigned threads) const {
  planes by_group;
  while (by_group.size() < thresholds.size()) by_group.push_back(plane::to_overwrite(2 * groups_.size(), vector_words));
  constexpr std::size_t work_a_group = 64;
  share_out(groups_.size() / vector_words, vector_words * work_a_group, threads,
            [&](std::size_t first, std::size_t end) {
              std::vector<word*> starts;
              for (plane& one : by_group) starts.push_back(one.data() + (2 * first * vector_words));
              draw_below(stream, std::span(groups_).subspan(first * vector_words, (end - first) * vector_words),
                         thresholds, starts);
            });

  for (plane& one : by_group) {
    plane in_order = plane_of_slots(topology.numbering->slots());
    for (const auto [slot, bit, count] : spans_) copy_bits(one.data(), bit, in_order.data(), slot, count);
    one = from_slot_order(topology, in_order);
  }
  return by_group;
}

}  // namespace topolife::detail
