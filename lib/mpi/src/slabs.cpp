#include "slabs.hpp"

#include "topology/geometry.hpp"

#include <algorithm>
#include <climits>

namespace topolife::detail {
namespace {

/// A point past such an edge may come back over another seam, and one within it may be taken out.
bool is_ragged(const lattice& grid, std::size_t number) {
  return grid.axes()[number].ends == gluing::open && is_shifted(grid, number);
}

/// A halo's copies can be stepped only if they have the neighbours that the originals have, in the same directions.
bool can_step_halo(const lattice& grid, std::size_t number) {
  const axis& along = grid.axes()[number];
  return is_plain(grid) && (along.ends == gluing::open || along.length % grid.stencil().period(number) == 0);
}

}  // namespace

slabs::slabs(lattice whole, std::size_t ranks) : whole_(std::move(whole)), extent_(whole_.extent().value()) {
  for (std::size_t number = 1; number < whole_.dimensions(); ++number) {
    if (length_along(extent_, number) >= length_along(extent_, axis_)) axis_ = number;
  }
  // No two ranks may share a byte of a checkpoint.
  const coordinate grain = axis_ == 0 ? CHAR_BIT : 1;
  const coordinate grains = ceil_div(length_along(extent_, axis_), grain);
  const coordinate shares = std::min(static_cast<coordinate>(ranks), grains);
  for (coordinate share = 0; share < shares; ++share)
    starts_.push_back(extent_.min[axis_] + (grain * ((share * (grains / shares)) + std::min(share, grains % shares))));
  starts_.push_back(extent_.max[axis_] + 1);

  // Stepping the two halos then adds a thirty-second to the work.
  constexpr coordinate share_to_halo = 64;
  constexpr coordinate deepest = 16;
  const coordinate reach = std::max<coordinate>(whole_.stencil().reach(axis_), 1);
  if (can_step_halo(whole_, axis_))
    depth_ = std::clamp<coordinate>(length_along(extent_, axis_) / shares / share_to_halo / reach, 1, deepest);
}

bool slabs::has_gaps() const {
  for (std::size_t number = 0; number < whole_.dimensions(); ++number) {
    if (is_ragged(whole_, number)) return true;
  }
  return false;
}

std::optional<any_region> slabs::share_of(std::size_t rank) const {
  if (rank + 1 >= starts_.size()) return std::nullopt;
  any_region share = extent_;
  share.min[axis_] = starts_[rank];
  share.max[axis_] = starts_[rank + 1] - 1;
  return share;
}

std::size_t slabs::owner_of(const any_point& cell) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(starts_, cell[axis_]) - starts_.begin() - 1);
}

lattice slabs::slab_around(const any_region& share) const {
  std::vector<axis> axes;
  for (std::size_t number = 0; number < whole_.dimensions(); ++number) {
    const bool needs_halo = number == axis_ || !is_plain(whole_);
    const coordinate halo = needs_halo ? depth_ * whole_.stencil().reach(number) : 0;
    const coordinate first = share.min[number] - halo;
    const coordinate last = share.max[number] + halo;
    if (whole_.axes()[number].ends == gluing::open && !is_ragged(whole_, number)) {
      const coordinate start = std::max(first, extent_.min[number]);
      axes.push_back(axis::open(std::min(last, extent_.max[number]) - start + 1).from(start));
    } else {
      // What a halo sees across this seam is wrong, but a rule that counts on having all its neighbours does have them.
      axes.push_back(axis::wrapped(last - first + 1).from(first));
    }
  }
  return {axes, whole_.stencil()};
}

}  // namespace topolife::detail
