#include <topolife/topologies/periodic.hpp>

#include "base/text/message.hpp"
#include "topology/geometry.hpp"

namespace topolife::detail {
namespace {

std::vector<weighted_link<any_point>> offsets_from(const topology_data& function, const any_point& cell) {
  std::vector<any_cell> around;
  std::vector<double> weights;
  function.links_of(cell, around, weights);
  weights.resize(around.size(), 1);
  std::vector<weighted_link<any_point>> offsets;
  for (const any_cell& neighbour : around) {
    require_in_range(neighbour.get<any_point>());
    offsets.push_back({neighbour.get<any_point>() - cell, weights[offsets.size()]});
  }
  return offsets;
}

/// Whole numbers of periods, near and far, along each axis and along all at once.
std::vector<any_point> shifts_to_check(const any_point& period) {
  std::vector<any_point> shifts;
  for (const coordinate periods : {1, -1, 2, -3, 101}) {
    any_point diagonal = period;
    for (std::size_t axis = 0; axis < period.size(); ++axis) {
      shifts.push_back(any_point::filled(period.size()));
      diagonal[axis] = shifts.back()[axis] = periods * period[axis];
    }
    shifts.push_back(diagonal);
  }
  return shifts;
}

}  // namespace

stencil sample_stencil(const any_point& period, const topology_data& function) {
  const any_region box = box_of_period(period);
  const std::vector<any_point> shifts = shifts_to_check(period);
  std::vector<std::vector<weighted_link<any_point>>> lists;
  for_each_point(box, [&](const any_point& cell) {
    lists.push_back(offsets_from(function, cell));
    for (const any_point& shift : shifts) {
      if (offsets_from(function, cell + shift) == lists.back()) continue;
      fail("the function does not repeat with the period ", period, ": the neighbours of ", cell + shift, " do not lie",
           function.has_weights() ? " and weigh" : "", " as those of ", cell, " do",
           std::ranges::min(cell + shift) < 0 ? ". Note that % is negative for a negative coordinate" : "");
    }
  });

  std::function<polygon(point<2>)> outline;
  if (function.outline && period.size() == 2 && !function.outline(box.min).empty()) outline = function.outline;
  return stencil::repeating_with_weights(period, lists, std::move(outline), function.name);
}

}  // namespace topolife::detail
