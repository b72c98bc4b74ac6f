#include "round_kernel.hpp"

#include <topolife/memory.hpp>

#include "base/text/message.hpp"
#include "topology/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numeric>

namespace topolife::detail {
namespace {

using kernel_links = std::vector<weighted_link<any_point>>;
using plane_vector = std::complex<double>;

void add_link(kernel_links& links, const round_kernel& kernel, const any_point& offset, double squared_distance) {
  const double height = kernel.height_at(std::sqrt(squared_distance));
  if (height != 0) links.push_back({offset, height});
}

kernel_links normalised(kernel_links links, const round_kernel& kernel) {
  if (links.empty()) fail("a kernel of radius ", kernel.radius, " gives no cell any weight; make it wider");
  // In order of size, so that tiles which are turned copies of each other get the very same total.
  std::vector<double> heights(links.size());
  std::ranges::transform(links, heights.begin(), &weighted_link<any_point>::weight);
  std::ranges::sort(heights);
  const double total = std::accumulate(heights.begin(), heights.end(), 0.0);
  for (weighted_link<any_point>& link : links) link.weight /= total;
  return links;
}

double cross_product(plane_vector one, plane_vector other) { return (std::conj(one) * other).imag(); }

plane_vector centre_of_area(const polygon& outline) {
  double weight = 0;
  plane_vector sum;
  const auto corner = [&outline](std::size_t k) { return plane_vector(outline[k].x, outline[k].y); };
  for (std::size_t k = 2; k < outline.size(); ++k) {
    const double triangle = cross_product(corner(k - 1) - corner(0), corner(k) - corner(0));
    weight += triangle;
    sum += triangle * (corner(0) + corner(k - 1) + corner(k)) / 3.0;
  }
  if (!std::isnormal(weight)) fail("a kernel needs tiles whose outlines have an area");
  return sum / weight;
}

/// Where the tiles lie, in units that make their mean area 1.
class tile_centres {
 public:
  explicit tile_centres(const stencil& tiles) : tiles_(tiles), period_(period_of(tiles, 2)) {
    const double area = std::abs(cross_product(lap(0), lap(1)));
    if (!std::isnormal(area)) fail("a kernel needs tiles whose outlines repeat across the plane");
    scale_ = std::sqrt(volume(box_of_size(period_)) / area);
  }

  plane_vector operator()(const any_point& cell) const {
    return scale_ * centre_of_area(tiles_.outline(point<2>(cell)));
  }

  /// A box with every offset that, from some tile, leads no further than `radius`.
  any_region offsets_within(double radius) const {
    const any_region one_period = box_of_size(period_);
    double spread = 0;
    for_each_point(one_period, [&](const any_point& cell) {
      spread = std::max(spread, std::abs((*this)(cell) - (*this)({0, 0})));
    });
    const auto reach = [&](std::size_t axis) {
      const double gained_a_lap = volume(one_period) / std::abs(lap(1 - axis));
      const double laps = std::ceil((radius + (2 * spread)) / gained_a_lap);
      return static_cast<coordinate>(std::min(laps, 1e9)) * period_[axis];
    };
    const any_point corner{reach(0), reach(1)};
    return {-corner, corner};
  }

 private:
  /// How far one period along an axis moves a tile.
  plane_vector lap(std::size_t axis) const {
    any_point cell{0, 0};
    cell[axis] = period_[axis];
    return (*this)(cell) - (*this)({0, 0});
  }

  const stencil& tiles_;
  any_point period_;
  double scale_ = 1;
};

/// Outlines are inexact, so equal distances come out a little apart until their last bits are dropped.
double without_last_bits(double number) {
  constexpr double grain = 0x1p-20;
  return std::round(number / grain) * grain;
}

}  // namespace

stencil on_square_lattice(const round_kernel& kernel, std::size_t dimensions) {
  if (dimensions < 1 || dimensions > max_dimensions)
    fail("a kernel has from 1 to ", max_dimensions, " dimensions, not ", static_cast<std::ptrdiff_t>(dimensions));
  const stencil ball = stencil::ball(stencil::norm::euclidean, static_cast<int>(std::ceil(kernel.radius)));
  kernel_links links;
  add_link(links, kernel, any_point::filled(dimensions), 0);
  for (const any_point& offset : ball.offsets(dimensions)) {
    const coordinate square = std::inner_product(offset.begin(), offset.end(), offset.begin(), coordinate{0});
    add_link(links, kernel, offset, static_cast<double>(square));
  }
  return stencil::repeating_with_weights(any_point::filled(dimensions, 1), {normalised(std::move(links), kernel)});
}

stencil on_tiling(const round_kernel& kernel, const stencil& tiles) {
  if (!tiles.is_tiling()) return on_square_lattice(kernel, tiles.dimensions() == 0 ? 2 : tiles.dimensions());
  const tile_centres centre_of(tiles);
  const any_point period = period_of(tiles, 2);
  const any_region offsets = centre_of.offsets_within(kernel.radius);
  require_memory(volume(box_of_size(period)) * volume(offsets) * sizeof(weighted_link<any_point>), "the kernel");

  std::vector<kernel_links> lists;
  for_each_point(box_of_size(period), [&](const any_point& cell) {
    const plane_vector here = centre_of(cell);
    kernel_links links;
    for_each_point(offsets, [&](const any_point& offset) {
      add_link(links, kernel, offset, without_last_bits(std::norm(centre_of(cell + offset) - here)));
    });
    lists.push_back(normalised(std::move(links), kernel));
  });
  return stencil::repeating_with_weights(period, lists, [tiles](point<2> cell) { return tiles.outline(cell); });
}

}  // namespace topolife::detail
