#include "stores/bit_rows.hpp"

#include "layouts/bit_runs.hpp"
#include "stores/packed_store.hpp"

namespace topolife::detail {

void read_rows(const store& cells, const std::function<void(const any_point&, std::size_t, bit_span)>& visit) {
  const auto* const packed = cells.held_as<packed_store>();
  if (packed == nullptr || !cells.topology()->lattice) {
    return cells.for_each_bit_row([&visit](const any_point& start, std::size_t plane, word bits) {
      const std::array words{bits, word{0}};
      if (bits != 0) visit(start, plane, {words.data(), 0, digits_in(bits)});
    });
  }
  const any_region extent = *cells.topology()->lattice->extent();
  const auto width = static_cast<std::size_t>(length_along(extent, 0));
  for (std::size_t k = 0; k < packed->bits().size(); ++k) {
    const plane in_order = in_slot_order(*cells.topology(), packed->bits()[k]);
    std::size_t slot = 0;
    for_each_row(extent, [&](const any_point& start) {
      visit(start, k, {in_order.data(), std::exchange(slot, slot + width), width});
    });
  }
}

row_writer::row_writer(topology_ptr topology, any_state background, double population)
    : topology_(std::move(topology)) {
  if (!topology_->numbering) {
    require_memory(population / 6, "the live cells");
    tiles_.emplace(topology_, background);
  } else if (is_worth_packing(*topology_, static_cast<std::size_t>(population))) {
    packed_extent_ = topology_->lattice->extent();
  }
}

row_writer::row_writer(topology_ptr topology, double population) : row_writer(std::move(topology), 0, population) {
  constexpr double bytes_a_listed_cell = 96;
  if (!tiles_ && !packed_extent_) require_memory(population * bytes_a_listed_cell, "the list of live cells");
}

void row_writer::add(const any_point& start, const any_point& step, std::size_t plane, bit_span bits) {
  if (packed_extent_) return add_to_planes(start, step, plane, bits);
  const bool is_rightward = step[0] == 1 && std::count(step.begin(), step.end(), 0) + 1 == std::ssize(step);
  for (std::size_t place = bits.next_set(0); place < bits.count;) {
    const any_point cell = start + (step * place);
    const std::size_t count = tiles_ && is_rightward ? std::min(word_bits, bits.count - place) : 1;
    if (tiles_) {
      tiles_->add_bits(cell, plane, bits_from(bits.words, bits.first + place) & lowest_bits(count));
    } else {
      listing_.set(cell, static_cast<any_state>(listing_.at(cell) | 1U << plane));
    }
    place = bits.next_set(place + count);
  }
}

void row_writer::add_bits(const any_point& start, std::size_t plane, word cells) {
  if (cells == 0) return;
  if (tiles_) return tiles_->add_bits(start, plane, cells);
  any_point rightward = any_point::filled(start.size());
  rightward[0] = 1;
  const std::array words{cells, word{0}};
  add(start, rightward, plane, {words.data(), 0, digits_in(cells)});
}

void row_writer::add_row(any_point start, std::span<const any_state> states) {
  for (; !states.empty(); start[0] += coordinate{word_bits}) {
    const std::span<const any_state> some = states.first(std::min(states.size(), word_bits));
    states = states.subspan(some.size());
    unsigned planes_used = 0;
    for (const any_state state : some) planes_used |= state;
    for (std::size_t k = 0; planes_used >> k != 0; ++k) {
      word cells = 0;
      for (std::size_t i = 0; i < some.size(); ++i) cells |= (word{some[i]} >> k & 1) << i;
      add_bits(start, k, cells);
    }
  }
}

void row_writer::add_run(const any_point& start, coordinate length, any_state state) {
  if (tiles_) {
    tiles_->add(start, length, state);
  } else if (packed_extent_) {
    extend_planes(digits_in(state));
    const std::size_t slot = index_in(*packed_extent_, start);
    for (std::size_t k = 0; k < in_order_.size(); ++k)
      set_bits(in_order_[k].data(), slot, static_cast<std::size_t>(length), fill_of(state, k));
  } else {
    for (any_point cell = start; cell[0] < start[0] + length; ++cell[0]) listing_.set(cell, state);
  }
}

void row_writer::extend_planes(std::size_t count) {
  while (in_order_.size() < count) in_order_.push_back(plane_of_slots(topology_->numbering->slots()));
}

void row_writer::add_to_planes(const any_point& start, const any_point& step, std::size_t plane, bit_span bits) {
  extend_planes(plane + 1);
  word* const to = in_order_[plane].data();
  const std::size_t slot = index_in(*packed_extent_, start);
  const std::size_t stride = index_in(*packed_extent_, start + step) - slot;
  if (stride == 1) return copy_bits(bits.words, bits.first, to, slot, bits.count);
  for (std::size_t done = 0; done < bits.count; done += word_bits) {
    for (word some = bits_from(bits.words, bits.first + done) & lowest_bits(std::min(word_bits, bits.count - done));
         some != 0; some &= some - 1) {
      const std::size_t target = slot + (stride * (done + static_cast<std::size_t>(std::countr_zero(some))));
      to[target / word_bits] |= word{1} << target % word_bits;
    }
  }
}

store_ptr row_writer::finish() && {
  if (tiles_) return tiles_->finish();
  if (!packed_extent_) return std::make_shared<const listed_store>(topology_, std::move(listing_));
  if (in_order_.empty()) return packed_store::blank(topology_);
  for (plane& one : in_order_) one = from_slot_order(*topology_, one);
  const int states = 1 << in_order_.size();
  return packed_store::sealing(topology_, std::move(in_order_), states);
}

}  // namespace topolife::detail
