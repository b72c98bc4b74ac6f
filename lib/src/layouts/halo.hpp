#pragma once

#include <topolife/lattice.hpp>

#include "layouts/folding.hpp"

#include <span>
#include <vector>

namespace topolife::detail {

/// The lanes of all the panels that are `number` along an axis.
word lanes_of_panel(std::span<const folded_axis> axes, std::size_t axis, coordinate number);

/// The bit that is the original for a place, which may be as far as a halo outside the grid.
std::size_t home_bit(std::span<const folded_axis> axes, std::span<const coordinate> place);

/// The copies that fill the halos of a folded plane.
class halo {
 public:
  halo(const lattice& grid, std::span<const folded_axis> axes);

  void fill(word* bits) const;

  /// Where no gluing is twisted, the same in two parts: the halos inside some slabs, and then the slabs that are halo.
  void fill_slabs(word* bits, std::size_t first, std::size_t end) const;
  void fill_last_axis(word* bits) const { seams_.back().fill(bits, 0, words_); }

 private:
  /// The lanes of `written` in word `to` are replaced by those of `kept` in word `from`, rotated left.
  struct copy {
    std::size_t to;
    std::size_t from;
    int rotation;
    word written;
    word kept;

    word merged(word old, word source) const { return (old & ~written) | (std::rotl(source, rotation) & kept); }
    void apply(word* bits) const { bits[to] = merged(bits[to], bits[from]); }
  };

  /// A copy that is repeated along a line. Where its source runs backward the panels do too, so the order of the lanes
  /// is reversed before they are rotated.
  struct twist {
    copy first;
    coordinate count;
    coordinate to_stride;
    coordinate from_stride;

    void apply(word* bits) const;
  };

  /// The same copies for every line of words along one axis.
  struct seam {
    std::size_t stride;
    std::size_t period;
    std::vector<copy> copies;

    void fill(word* bits, std::size_t first, std::size_t end) const;
  };

  static seam seam_along(const lattice& grid, std::span<const folded_axis> axes, std::size_t axis);
  void add_twists(const lattice& grid, std::span<const folded_axis> axes);

  void merge_twists();

  std::size_t words_;
  budgeted_vector<twist> twists_{"the halo"};
  std::vector<seam> seams_;
};

}  // namespace topolife::detail
