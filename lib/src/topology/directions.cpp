#include "topology/directions.hpp"

#include <topolife/space.hpp>

#include "base/text/message.hpp"
#include "base/threads/interruption.hpp"
#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

#include <set>

namespace topolife::detail {
namespace {

struct outer_box {
  std::optional<any_region> box;
};

/// How a finite function's links leave the box around its cells.
struct seam_survey {
  /// Along which axes some link goes out at one end and comes in at the other.
  std::array<bool, max_dimensions> wraps{};
  /// Every such link is, once it is unwrapped, like a link that crosses no seam.
  bool is_plain = true;
};

seam_survey survey_seams(const topology_data& topology, const any_region& box) {
  seam_survey found;
  std::set<std::vector<coordinate>> direct;
  std::set<std::vector<coordinate>> unwrapped;
  std::vector<any_cell> around;
  std::vector<coordinate> offset(box.min.size());
  for (const any_cell& cell : cells_view<any_cell>(topology.numbering)) {
    heed_interruption();
    topology.neighbours(cell, around);
    for (const any_cell& other : around) {
      bool crosses = false;
      for (std::size_t axis = 0; axis < offset.size(); ++axis) {
        const coordinate length = length_along(box, axis);
        offset[axis] = other.coordinates()[axis] - cell.coordinates()[axis];
        if (std::abs(offset[axis]) <= length / 2) continue;
        offset[axis] += offset[axis] < 0 ? length : -length;
        crosses = found.wraps[axis] = true;
      }
      (crosses ? unwrapped : direct).insert(offset);
    }
  }
  found.is_plain = std::ranges::includes(direct, unwrapped);
  return found;
}

}  // namespace

std::size_t dimensions_of(const topology_data& topology) {
  if (topology.lattice) return topology.lattice->dimensions();
  if (topology.cell != nullptr) return topology.cell->dimensions;
  const any_cell* const example = topology.origin ? &*topology.origin : topology.cache->known_cell();
  return example != nullptr ? example->coordinates().size() : 0;
}

std::size_t require_points(const topology_data& topology, std::string_view purpose) {
  const std::size_t dimensions = dimensions_of(topology);
  if (dimensions == 0) fail(purpose, " needs a lattice or another topology of points, and this is neither");
  return dimensions;
}

std::optional<any_region> box_around_cells(const topology_data& topology) {
  if (topology.lattice) return topology.lattice->extent();
  if (!topology.numbering) return std::nullopt;
  const auto find = [&topology] {
    outer_box found;
    for (const any_cell& cell : cells_view<any_cell>(topology.numbering)) {
      heed_interruption();
      include(found.box, cell.get<any_point>());
    }
    return std::make_shared<const outer_box>(found);
  };
  return topology.cache->get<const outer_box>(find)->box;
}

std::optional<any_cell> point_toward(const topology_data& topology, const any_cell& cell, const any_point& offset) {
  const std::size_t dimensions = require_points(topology, "looking in a direction");
  if (offset.size() != dimensions)
    fail("the rule looks at ", offset, ", but the cells have ", dimensions, " coordinates");
  any_point reached = cell.get<any_point>() + offset;
  if (topology.resolve) return topology.resolve(reached);
  const std::optional<any_region> box = box_around_cells(topology);
  if (!box || is_inside(*box, reached)) return reached;

  const auto seams = topology.cache->get<const seam_survey>(
      [&] { return std::make_shared<const seam_survey>(survey_seams(topology, *box)); });
  for (std::size_t axis = 0; axis < dimensions; ++axis) {
    if (reached[axis] >= box->min[axis] && reached[axis] <= box->max[axis]) continue;
    if (!seams->wraps[axis]) return std::nullopt;
    reached[axis] = box->min[axis] + floor_mod(reached[axis] - box->min[axis], length_along(*box, axis));
  }
  if (!seams->is_plain) {
    fail("the rule looks from ", cell, " toward ", offset,
         ", past the edge of a topology whose links do not say what is ", "there; give the topology a resolve()");
  }
  return reached;
}

}  // namespace topolife::detail
