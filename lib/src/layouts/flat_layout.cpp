#include "layouts/flat_layout.hpp"

#include "topology/geometry.hpp"

#include <algorithm>
#include <cstdlib>

namespace topolife::detail {

flat_layout::flat_layout(const lattice& grid, bool is_cut_all_round)
    : grid_layout(grid), cells_(index_in(extent(), extent().max) + 1), is_cut_(is_cut_all_round) {
  for (std::size_t axis = 0; is_cut_ && axis < grid.dimensions(); ++axis)
    padding_ += ceil_div(static_cast<std::size_t>(grid.stencil().reach(axis) * stride(axis)), word_bits);
}

std::size_t flat_layout::words() const { return round_up(ceil_div(cells_, word_bits) + (2 * padding_), vector_words); }

void flat_layout::seal(word* bits) const {
  const word fill = is_cut_ && (bits[padding_] & 1) != 0 ? ~word{0} : 0;
  if (const std::size_t used = cells_ % word_bits; used != 0) {
    word& last = bits[padding_ + (cells_ / word_bits)];
    last = (last & lowest_bits(used)) | fill << used;
  }
  std::fill_n(bits, padding_, fill);
  std::fill(bits + padding_ + ceil_div(cells_, word_bits), bits + words(), fill);
}

coordinate flat_layout::stride(std::size_t axis) const {
  coordinate cells = 1;
  for (std::size_t lower = 0; lower < axis; ++lower) cells *= length_along(extent(), lower);
  return cells;
}

wire flat_layout::first_along(circuit& gates, std::size_t axis, coordinate count) const {
  return gates.constant({static_cast<std::int64_t>(axis), count, 0}, [&] {
    plane mask = plane::zeroed(words(), 0);
    const auto period = static_cast<std::size_t>(stride(axis + 1));
    const auto run = static_cast<std::size_t>(count * stride(axis));
    for (std::size_t first = 0; first < cells_; first += period) set_bits(mask.data(), first, run);
    return mask;
  });
}

wire flat_layout::look(circuit& gates, wire from, std::size_t axis, coordinate distance) const {
  const coordinate length = length_along(extent(), axis);
  const auto slid = [&](coordinate by) { return gates.moved(from, by * stride(axis)); };
  if (is_cut_) return slid(distance);
  if (!ends_abruptly(axis)) distance = floor_mod(distance, length);
  if (from == low || distance == 0) return from;
  if (std::abs(distance) >= length) return low;
  if (distance < 0) return gates.unless(slid(distance), first_along(gates, axis, -distance));
  const wire stays_inside = first_along(gates, axis, length - distance);
  return gates.select(stays_inside, slid(distance), ends_abruptly(axis) ? low : slid(distance - length));
}

}  // namespace topolife::detail
