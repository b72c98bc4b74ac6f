#pragma once

#include <topolife/lattice.hpp>

#include <optional>
#include <vector>

namespace topolife::detail {

/// A bounded lattice, cut across its longest axis into a *share* for each rank. A rank steps its *slab*: the share and
/// a halo of copies of the cells around it, as a plain lattice with the coordinates of the whole.
///
///     the whole, x wrapped      0 1 2 3 | 4 5 6 7
///     rank 0's slab       (-2 -1) 0 1 2 3 (4 5)         -2 and -1 are copies of 6 and 7
///
/// Each step spoils the halo from the outside by the stencil's reach, so one that is twice as deep lasts two steps.
class slabs {
 public:
  slabs(lattice whole, std::size_t ranks);

  const lattice& whole() const { return whole_; }

  /// How many steps a halo lasts.
  std::int64_t depth() const { return depth_; }

  /// Whether a halo has points that are glued to no cell, which a slab cannot tell from empty cells.
  bool has_gaps() const;

  /// Nothing for the last ranks, if there are more than shares.
  std::optional<any_region> share_of(std::size_t rank) const;
  std::size_t owner_of(const any_point& cell) const;
  lattice slab_around(const any_region& share) const;

 private:
  lattice whole_;
  any_region extent_;
  std::size_t axis_ = 0;
  std::vector<coordinate> starts_;  // Of each share along the cut axis, and then the end of the last.
  std::int64_t depth_ = 1;
};

}  // namespace topolife::detail
