#include <topolife/topologies/combinators.hpp>
#include <topolife/topologies/stencils.hpp>

#include "base/text/message.hpp"

namespace topolife::detail {

any_space points_in(const any_region& box) {
  std::vector<axis> axes;
  axes.reserve(box.min.size());
  for (std::size_t number = 0; number < box.min.size(); ++number) {
    axes.push_back(axis::open(box.max[number] - box.min[number] + 1).from(box.min[number]));
  }
  return any_space(lattice(axes, topologies::von_neumann));
}

void require_radius(int radius) {
  if (radius < 1) fail("the radius must be at least 1, not ", radius);
}

}  // namespace topolife::detail
