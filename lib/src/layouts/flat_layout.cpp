#include "layouts/flat_layout.hpp"

#include "topology/geometry.hpp"

#include <algorithm>
#include <cstdlib>

namespace topolife::detail {

flat_layout::flat_layout(const lattice& grid) : grid_layout(grid), cells_(index_in(extent(), extent().max) + 1) {}

std::size_t flat_layout::words() const { return round_up(ceil_div(cells_, word_bits), vector_words); }

void flat_layout::seal(word* bits) const {
  if (cells_ % word_bits != 0) bits[cells_ / word_bits] &= (word{1} << cells_ % word_bits) - 1;
  std::fill(bits + ceil_div(cells_, word_bits), bits + words(), 0);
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
  if (!ends_abruptly(axis)) distance = floor_mod(distance, length);
  if (from == low || distance == 0) return from;
  if (std::abs(distance) >= length) return low;
  if (distance < 0) return gates.unless(slid(distance), first_along(gates, axis, -distance));
  const wire stays_inside = first_along(gates, axis, length - distance);
  return gates.select(stays_inside, slid(distance), ends_abruptly(axis) ? low : slid(distance - length));
}

}  // namespace topolife::detail
