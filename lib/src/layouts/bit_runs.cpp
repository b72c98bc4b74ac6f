#include "layouts/bit_runs.hpp"

#include "base/threads/interruption.hpp"
#include "layouts/folded_layout.hpp"
#include "topology/geometry.hpp"

#include <bit>
#include <utility>

namespace topolife::detail {
namespace {

using bit_square = std::array<word, word_bits>;

/// Runs whose bits are yet to be set, with the place of each: a lane if the plane is folded, and otherwise a bit.
struct run_batch {
  std::array<bit_run, word_bits> runs;
  std::array<std::size_t, word_bits> places;
  std::size_t size = 0;

  std::span<bit_run> used() { return std::span(runs).first(size); }
};

/// Visits up to 64 words at a time: the first of them, how many there are, and their runs.
template <std::invocable<std::size_t, std::size_t, run_batch&> Visitor>
void for_each_square(const folded_layout& places, const Visitor& visit) {
  const std::array<std::size_t, word_bits> slots_of_lanes = places.slots_of_lanes();
  run_batch batch;
  word lanes_listed = 0;
  places.for_each_row_of_panels([&](const stretch& cells, std::size_t slot) {
    heed_interruption(cells.words);
    if (std::exchange(lanes_listed, cells.lanes) != cells.lanes) {
      batch.size = 0;
      for (word lanes = cells.lanes; lanes != 0; lanes &= lanes - 1)
        batch.places[batch.size++] = static_cast<std::size_t>(std::countr_zero(lanes));
    }
    for (std::size_t done = 0; done < cells.words; done += word_bits) {
      const std::size_t count = std::min(word_bits, cells.words - done);
      for (std::size_t k = 0, size = batch.size; k < size; ++k)
        batch.runs[k] = {slot + done + slots_of_lanes[batch.places[k]], count, 0};
      visit(cells.first + done, count, batch);
    }
  });
}

template <std::invocable<run_batch&> Visitor>
void for_each_unfolded_batch(const topology_data& topology, const layout& places, const Visitor& visit) {
  const std::size_t slots = topology.numbering->slots();
  const std::size_t row = topology.lattice ? static_cast<std::size_t>(topology.lattice->axes()[0].length) : slots;
  run_batch batch;
  for (std::size_t slot = 0, row_end = row; slot < slots;) {
    const placement place = places.locate(slot);
    const std::size_t count = std::min({place.count, word_bits, row_end - slot});
    batch.runs[batch.size] = {slot, count, 0};
    batch.places[batch.size++] = place.bit;
    slot += count;
    if (slot == row_end) row_end += row;
    if (batch.size < word_bits && slot < slots) continue;
    visit(batch);
    batch.size = 0;
  }
}

}  // namespace

void read_bit_runs(const topology_data& topology, const word* bits,
                   const std::function<void(std::span<const bit_run>)>& visit) {
  const std::shared_ptr<const layout> places = layout_of(topology);
  if (const folded_layout* const folded = as_folded(*places)) {
    return for_each_square(*folded, [&](std::size_t first, std::size_t count, run_batch& batch) {
      bit_square square;
      std::fill(std::copy_n(bits + first, count, square.begin()), square.end(), 0);
      transpose(square);
      for (std::size_t k = 0, size = batch.size; k < size; ++k) batch.runs[k].bits = square[batch.places[k]];
      visit(batch.used());
    });
  }
  for_each_unfolded_batch(topology, *places, [&](run_batch& batch) {
    for (std::size_t k = 0, size = batch.size; k < size; ++k)
      batch.runs[k].bits = bits_from(bits, batch.places[k]) & lowest_bits(batch.runs[k].count);
    visit(batch.used());
  });
}

void read_set_runs(const topology_data& topology, const word* bits,
                   const std::function<void(const any_point&, word)>& visit) {
  const any_region extent = *topology.lattice->extent();
  const std::shared_ptr<const layout> places = layout_of(topology);
  if (as_folded(*places) != nullptr) {
    return read_bit_runs(topology, bits, [&](std::span<const bit_run> runs) {
      for (const bit_run& run : runs) {
        if (run.bits != 0) visit(point_at(extent, run.slot), run.bits);
      }
    });
  }
  // A flat grid may have a great many short rows, so it is searched a word at a time.
  const placement all = places->locate(0);
  for (std::size_t slot = 0; slot < all.count;) {
    const word ahead = bits_from(bits, all.bit + slot);
    if ((ahead & 1) == 0) {
      slot += static_cast<std::size_t>(std::countr_zero(ahead));
      continue;
    }
    heed_interruption();
    const any_point start = point_at(extent, slot);
    const std::size_t count = std::min(word_bits, static_cast<std::size_t>(extent.max[0] - start[0] + 1));
    visit(start, ahead & lowest_bits(count));
    slot += count;
  }
}

plane write_bit_runs(const topology_data& topology, const std::function<void(std::span<bit_run>)>& fill) {
  const std::shared_ptr<const layout> places = layout_of(topology);
  plane result = plane::zeroed(places->words(), places->margin());
  word* const bits = result.data();
  if (const folded_layout* const folded = as_folded(*places)) {
    for_each_square(*folded, [&](std::size_t first, std::size_t count, run_batch& batch) {
      fill(batch.used());
      bit_square square{};
      for (std::size_t k = 0, size = batch.size; k < size; ++k) square[batch.places[k]] = batch.runs[k].bits;
      transpose(square);
      std::copy_n(square.begin(), count, bits + first);
    });
    return result;
  }
  for_each_unfolded_batch(topology, *places, [&](run_batch& batch) {
    fill(batch.used());
    for (std::size_t k = 0, size = batch.size; k < size; ++k)
      or_bits(bits, batch.places[k], batch.runs[k].bits & lowest_bits(batch.runs[k].count));
  });
  return result;
}

plane in_slot_order(const topology_data& topology, const plane& laid_out) {
  plane in_order = plane_of_slots(topology.numbering->slots());
  read_bit_runs(topology, laid_out.data(), [to = in_order.data()](std::span<const bit_run> runs) {
    for (const bit_run& run : runs) or_bits(to, run.slot, run.bits);
  });
  return in_order;
}

plane from_slot_order(const topology_data& topology, const plane& in_order) {
  return write_bit_runs(topology, [from = in_order.data()](std::span<bit_run> runs) {
    for (bit_run& run : runs) run.bits = bits_from(from, run.slot);
  });
}

}  // namespace topolife::detail
