#include "shape_table.hpp"

#include <algorithm>

namespace topolife::detail {

std::uint64_t hash_of_shape(const shape_view& shape) {
  auto hash = static_cast<std::uint64_t>(shape.tag);
  for (const auto& [cell, state] : shape.cells) {
    if (shape.offset.size() == 0) hash = mix(hash + cell_access::hash(cell));
    for (std::size_t axis = 0; axis < shape.offset.size(); ++axis)
      hash = (hash * golden_ratio) + static_cast<std::uint64_t>(cell.coordinates()[axis] - shape.offset[axis]);
    hash += state;
  }
  return hash;
}

bool is_shape(const cell_list& cells, const shape_view& shape) {
  if (shape.offset.size() == 0) return std::ranges::equal(cells, shape.cells);
  return std::ranges::equal(cells, shape.cells, [&shape](const placed_state& kept, const placed_state& given) {
    for (std::size_t axis = 0; axis < shape.offset.size(); ++axis) {
      if (kept.cell.coordinates()[axis] + shape.offset[axis] != given.cell.coordinates()[axis]) return false;
    }
    return kept.state == given.state;
  });
}

}  // namespace topolife::detail
