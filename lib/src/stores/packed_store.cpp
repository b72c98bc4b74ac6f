#include "stores/packed_store.hpp"

#include "bits/kernels.hpp"
#include "bits/partition.hpp"
#include "layouts/bit_runs.hpp"
#include "stores/pointwise.hpp"
#include "topology/geometry.hpp"

#include <algorithm>
#include <cassert>

namespace topolife::detail {
namespace {

/// Visits every slot, in runs that fit the first-level cache and, on a lattice, stay within a row.
void for_each_run(const topology_data& topology, const std::function<void(std::size_t, std::span<any_state>)>& visit) {
  constexpr std::size_t longest = 8192;
  const std::size_t slots = topology.numbering->slots();
  const std::size_t row = topology.lattice ? static_cast<std::size_t>(topology.lattice->axes()[0].length) : slots;
  std::vector<any_state> buffer(std::min(row, longest));
  for (std::size_t row_start = 0; row_start < slots; row_start += row) {
    for (std::size_t along = 0; along < row; along += longest) {
      visit(row_start + along, std::span(buffer).first(std::min(longest, row - along)));
    }
  }
}

std::shared_ptr<const packed_store> pack_rows(const store& cells) {
  const any_region extent = *cells.topology()->lattice->extent();
  const std::shared_ptr<const layout> places = layout_of(*cells.topology());
  planes bits;
  places->extend(bits, 2);
  cells.for_each_bit_row([&](const any_point& start, std::size_t k, word row) {
    if (row == 0) return;
    places->extend(bits, (1 << k) + 1);
    places->toggle_bits(bits[k].data(), index_in(extent, start), row);
  });
  const int states = 1 << bits.size();
  return packed_store::sealing(cells.topology(), std::move(bits), states);
}

}  // namespace

packed_store::packed_store(topology_ptr topology, std::shared_ptr<const layout> places, planes bits, int states)
    : store(std::move(topology)), layout_(std::move(places)), bits_(std::move(bits)), states_(states) {
  assert(bits_.size() == planes_for(states_));
}

std::shared_ptr<const packed_store> packed_store::sealing(const topology_ptr& topology, planes bits, int states) {
  std::shared_ptr<const layout> places = layout_of(*topology);
  for (plane& one : bits) places->seal(one.data());
  return std::make_shared<const packed_store>(topology, std::move(places), std::move(bits), states);
}

std::shared_ptr<const packed_store> packed_store::blank(const topology_ptr& topology) {
  planes bits;
  const std::shared_ptr<const layout> places = layout_of(*topology);
  places->extend(bits, 2);
  return std::make_shared<const packed_store>(topology, places, std::move(bits), 2);
}

std::shared_ptr<const packed_store> packed_store::from_slots(const topology_ptr& topology, const slot_source& source) {
  const std::shared_ptr<const layout> places = layout_of(*topology);
  planes bits;
  int states = 2;
  places->extend(bits, states);
  for_each_run(*topology, [&](std::size_t first, std::span<any_state> run) {
    source(first, run);
    states = std::max(states, highest_of(run) + 1);
    places->extend(bits, states);
    places->toggle(bits, first, run);
  });
  return sealing(topology, std::move(bits), states);
}

std::shared_ptr<const packed_store> packed_store::from_array(const topology_ptr& topology,
                                                             std::span<const any_state> by_slot) {
  const int states = std::max(highest_of(by_slot) + 1, 2);
  planes bits;
  for (std::size_t k = 0; k < planes_for(states); ++k) {
    bits.push_back(write_bit_runs(*topology, [&](std::span<bit_run> runs) { gather_runs(by_slot.data(), k, runs); }));
  }
  return sealing(topology, std::move(bits), states);
}

planes packed_store::take_bits(std::shared_ptr<const packed_store>&& cells) {
  const std::shared_ptr<const packed_store> held = std::move(cells);
  return held.use_count() == 1 ? std::move(held->bits_) : clone_of(held->bits_);
}

void packed_store::copy_to(std::span<any_state> by_slot) const {
  for (std::size_t k = 0; k < bits_.size(); ++k) {
    read_bit_runs(*topology(), bits_[k].data(),
                  [&](std::span<const bit_run> runs) { spread_runs(runs, k, by_slot.data()); });
  }
}

std::shared_ptr<const packed_store> packed_store::sampled(const topology_ptr& topology, const predicate& state) {
  const numbering& numbers = *topology->numbering;
  return from_slots(topology, [&](std::size_t slot, std::span<any_state> run) {
    if (topology->lattice) return sample_row(state, numbers.cell_at(slot).get<any_point>(), run);
    for (any_state& one : run) {
      one = numbers.is_vacant(slot) ? 0 : state.at(numbers.cell_at(slot));
      ++slot;
    }
  });
}

std::shared_ptr<const packed_store> as_packed(const store_ptr& cells) {
  if (const auto* packed = cells->held_as<packed_store>()) return {cells, packed};
  if (cells->topology()->lattice) return pack_rows(*cells);
  const store_ptr blank = packed_store::blank(cells->topology());
  placed_states live("the list of live cells");
  cells->for_each([&live](const any_cell& cell, any_state state) { live.push_back({cell, state}); });
  return std::static_pointer_cast<const packed_store>(blank->with(live));
}

any_state packed_store::at(const any_cell& cell) const {
  const std::optional<std::size_t> slot = numbers().slot_of(cell);
  return slot ? state_at_bit(bits_, layout_->locate(*slot).bit) : 0;
}

std::vector<any_state> packed_store::within(const any_region& window) const {
  const std::optional<any_region> extent = topology()->lattice ? topology()->lattice->extent() : std::nullopt;
  if (!extent || !is_inside(*extent, window.min) || !is_inside(*extent, window.max)) return store::within(window);
  std::vector<any_state> states(static_cast<std::size_t>(volume(window)));
  const auto width = static_cast<std::size_t>(length_along(window, 0));
  for_each_row(window, [&](const any_point& start) {
    layout_->read(bits_, index_in(*extent, start), std::span(states).subspan(index_in(window, start), width));
  });
  return states;
}

std::int64_t packed_store::population() const {
  const std::vector<const word*> starts = list_of(bits_);
  std::int64_t count = 0;
  layout_->for_each_stretch([&](const stretch& cells) { count += count_occupied(starts, cells); });
  return count;
}

void packed_store::for_each(const cell_visitor& visit) const {
  for_each_run(*topology(), [&](std::size_t first, std::span<any_state> run) {
    layout_->read(bits_, first, run);
    if (highest_of(run) == 0) return;
    for (std::size_t i = 0; i < run.size(); ++i) {
      if (run[i] != 0) visit(numbers().cell_at(first + i), run[i]);
    }
  });
}

void packed_store::for_each_bit_row(const bit_row_visitor& visit) const {
  if (!topology()->lattice) return store::for_each_bit_row(visit);
  for (std::size_t k = 0; k < bits_.size(); ++k)
    read_set_runs(*topology(), bits_[k].data(), [&](const any_point& start, word cells) { visit(start, k, cells); });
}

std::optional<any_region> packed_store::bounds() const {
  if (!topology()->lattice) return store::bounds();
  std::optional<any_region> box;
  for_each_bit_row([&box](const any_point& start, std::size_t /*plane*/, word cells) {
    any_region row{start, start};
    row.min[0] += std::countr_zero(cells);
    row.max[0] += static_cast<coordinate>(digits_in(cells)) - 1;
    include(box, row);
  });
  return box;
}

void packed_store::count_into(block_counts& counts) const {
  const any_region extent = topology()->require_lattice("a window").extent().value_or(any_region{});
  const any_region shown = overlap(extent, counts.window());
  // Reading every cell as bits is quicker than reading more than a few as bytes.
  if (constexpr double few = 0.1; volume(shown) > few * volume(extent)) {
    plane occupied = plane_of_slots(numbers().slots());  // In reading order.
    for (const plane& one : bits_) {
      read_bit_runs(*topology(), one.data(), [to = occupied.data()](std::span<const bit_run> runs) {
        for (const bit_run& run : runs) or_bits(to, run.slot, run.bits);
      });
    }
    return for_each_row(shown, [&](const any_point& start) {
      counts.add_bit_row(start, occupied.data(), index_in(extent, start), length_along(shown, 0));
    });
  }
  std::vector<any_state> row(static_cast<std::size_t>(std::max<coordinate>(length_along(shown, 0), 0)));
  for_each_row(shown, [&](const any_point& start) {
    layout_->read(bits_, index_in(extent, start), row);
    counts.add_row(start, row);
  });
}

std::optional<any_state> packed_store::state_beyond(int states) const {
  if (states_ <= states) return std::nullopt;
  const any_state highest = highest_.get([this] {
    return static_cast<any_state>(
        highest_number<word>({list_of(bits_), layout_->words(), cell_bits_of(*topology())->data()}));
  });
  return highest >= states ? std::optional(highest) : std::nullopt;
}

bool packed_store::equals(const store& other) const {
  const auto* packed = other.held_as<packed_store>();
  const bool is_laid_out_alike =
      topology() == other.topology() || (topology()->lattice && topology()->lattice == other.topology()->lattice);
  if (packed == nullptr || !is_laid_out_alike) return store::equals(other);
  if (packed->bits_.size() != bits_.size())
    return pointwise(shared_from_this(), other.shared_from_this(), std::not_equal_to{})->population() == 0;
  return !layout_->find_difference(bits_, packed->bits_);
}

store_ptr packed_store::with(std::span<const placed_state> changes) const {
  planes changed = clone_of(bits_);
  int states = states_;
  for (const auto& [cell, state] : changes) {
    states = std::max(states, state + 1);
    layout_->extend(changed, states);
    if (const auto slot = numbers().slot_of(cell)) set_state_at_bit(changed, layout_->locate(*slot).bit, state);
  }
  return sealing(topology(), std::move(changed), states);
}

}  // namespace topolife::detail
