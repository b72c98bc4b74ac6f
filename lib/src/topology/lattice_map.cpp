#include "topology/lattice_map.hpp"

#include "base/arithmetic.hpp"
#include "base/text/message.hpp"

#include <algorithm>

namespace topolife::detail {

lattice_map lattice_map::translation(const any_point& by) {
  lattice_map map{any_point::filled(by.size(), 1), {by}, std::vector(by.size(), any_point::filled(by.size()))};
  for (std::size_t axis = 0; axis < by.size(); ++axis) map.steps[axis][axis] = 1;
  return map;
}

any_point lattice_map::operator()(const any_point& p) const {
  __extension__ using long_sum = __int128;
  any_point image = is_affine() ? images.front() : images[index_in(box_of_size(period), within_period(p, period))];
  for (std::size_t to = 0; to < p.size(); ++to) {
    long_sum sum = image[to];
    for (std::size_t from = 0; from < p.size(); ++from)
      sum += long_sum{is_affine() ? p[from] : floor_div(p[from], period[from])} * steps[from][to];
    if (sum <= -coordinate_limit || sum >= coordinate_limit) {
      fail<limit_error>("the cell ", p,
                        " would go out of range: coordinates must stay strictly between -2^62 and 2^62");
    }
    image[to] = static_cast<coordinate>(sum);
  }
  return image;
}

lattice_map lattice_map::then(const any_point& by) const {
  lattice_map map = *this;
  for (any_point& image : map.images) image = image + by;
  return map;
}

bool keeps_neighbours(const lattice_map& map, const stencil& shape, const any_point& sides) {
  const auto around = [&](const any_point& cell) {
    const std::span<const double> weights = shape.weights_of_class(shape.class_of(cell));
    std::vector<std::pair<any_point, double>> links;
    for (const any_point& offset : shape.offsets_of_class(sides.size(), shape.class_of(cell)))
      links.emplace_back(offset, weights.empty() ? 1 : weights[links.size()]);
    return links;
  };
  bool keeps = true;
  for_each_point(box_of_size(sides), [&](const any_point& cell) {
    std::vector<std::pair<any_point, double>> links = around(cell);
    for (auto& [offset, weight] : links) offset = map(cell + offset) - map(cell);
    keeps = keeps && std::ranges::is_permutation(links, around(map(cell)));
  });
  return keeps;
}

}  // namespace topolife::detail
