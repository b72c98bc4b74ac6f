#include <topolife/detail/ball.hpp>

namespace topolife::detail {

cell_index ball_around(const cell_relation& links, std::span<const any_cell> centre, const ball_limits& limits) {
  cell_index met("the cells within the radius");
  for (const any_cell& cell : centre) met.insert(cell);
  std::vector<any_cell> around;
  const auto explore = [&](std::size_t from) {
    if (met.size() >= limits.most_cells) return;
    links(met[from], around);
    for (const any_cell& other : around) {
      if (met.size() < limits.most_cells) met.insert(other);
    }
  };
  walk_outward(met, 0, explore, limits.radius);
  return met;
}

}  // namespace topolife::detail
