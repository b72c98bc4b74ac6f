#include <topolife/lattice.hpp>

#include "base/text/message.hpp"
#include "topology/geometry.hpp"
#include "topology/gluing.hpp"

#include <utility>

namespace topolife {
namespace {

using detail::fail;

void require_axis_number(std::size_t number) {
  if (number >= max_dimensions) fail("there is no axis ", number, ": axes run from 0 to ", max_dimensions - 1);
}

bool moves(const axis& along, std::size_t other) { return (along.flips >> other & 1) != 0 || along.shift[other] != 0; }

void require_size(const axis& along, std::size_t number) {
  if (along.ends == gluing::unbounded) {
    if (along.length != 0 || along.origin != 0) fail("axis ", number, " is unbounded, so it has no length or origin");
    return;
  }
  if (along.length < 1) fail("axis ", number, " has length ", along.length, ", but a length must be at least 1");
  if (!detail::is_in_range(along.origin) || !detail::is_in_range(along.length) ||
      !detail::is_in_range(along.origin + along.length - 1)) {
    fail<limit_error>("axis ", number, " is too large: coordinates must stay strictly between -2^62 and 2^62");
  }
}

void require_gluing(const std::vector<axis>& axes, std::size_t number) {
  constexpr coordinate furthest_shift = coordinate{1} << 40;
  const axis& along = axes[number];
  for (std::size_t other = 0; other < max_dimensions; ++other) {
    if (!moves(along, other)) continue;
    if (along.ends != gluing::wrapped) fail("axis ", number, " does not wrap, so it cannot flip or shift another");
    if (other == number || other >= axes.size()) fail("axis ", number, " can flip or shift only the other axes");
    if (along.shift[other] > furthest_shift || along.shift[other] < -furthest_shift) {
      fail<limit_error>("the shift of axis ", number, " passes the limit of 2^40");
    }
    // Otherwise two gluings could pass a point back and forth for ever.
    if (along.shift[other] != 0 && axes[other].shift != decltype(along.shift){}) {
      fail("axis ", number, " shifts axis ", other, ", which therefore cannot have a shift of its own");
    }
  }
  if (along.ends == gluing::folded &&
      (axes.size() != 2 || axes[1 - number].ends != gluing::folded || axes[1 - number].length != along.length)) {
    fail("a folded axis must be one of two, both folded and equally long");
  }
}

}  // namespace

axis axis::from(coordinate first) const {
  axis moved = *this;
  moved.origin = first;
  return moved;
}

axis axis::flipping(std::size_t other_axis) const {
  require_axis_number(other_axis);
  axis twisted = *this;
  twisted.flips |= static_cast<std::uint16_t>(1U << other_axis);
  return twisted;
}

axis axis::shifting(std::size_t other_axis, coordinate distance) const {
  require_axis_number(other_axis);
  axis shifted = *this;
  shifted.shift[other_axis] = distance;
  return shifted;
}

lattice::lattice(std::vector<axis> axes, topolife::stencil neighbours)
    : axes_(std::move(axes)), stencil_(std::move(neighbours)) {
  if (axes_.empty()) fail("a lattice needs at least one axis");
  if (dimensions() > max_dimensions) {
    fail<limit_error>("a lattice of ", dimensions(), " dimensions passes the limit of ", max_dimensions);
  }
  if (stencil_.dimensions() != 0 && stencil_.dimensions() != dimensions()) {
    fail("the stencil is for ", stencil_.dimensions(), " dimensions, but the lattice has ", dimensions());
  }
  for (std::size_t number = 0; number < dimensions(); ++number) {
    require_size(axes_[number], number);
    require_gluing(axes_, number);
  }
  if (const auto all = extent(); all && detail::volume(*all) >= static_cast<double>(coordinate_limit)) {
    fail<limit_error>("the lattice is too large: it passes the limit of 2^62 cells");
  }
  stencil_.size(dimensions());
}

std::optional<any_region> lattice::extent() const {
  if (std::ranges::count(axes_, gluing::unbounded, &axis::ends) > 0) return std::nullopt;
  return detail::with_whole_axes(*this, detail::box_of_size(any_point::filled(dimensions())));
}

bool lattice::contains(std::span<const coordinate> cell) const {
  return std::ranges::equal(cell, axes_, [](coordinate value, const axis& along) {
    if (along.ends == gluing::unbounded) return detail::is_in_range(value);
    return value >= along.origin && value < along.origin + along.length;
  });
}

std::optional<any_point> lattice::resolve(any_point p) const {
  if (contains(p)) return p;
  if (p.size() != dimensions()) fail("the point ", p, " should have ", dimensions(), " coordinates");

  return detail::glue_run(*this, p, 0, 1).first;
}

}  // namespace topolife
