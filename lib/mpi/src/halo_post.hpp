#pragma once

#include "bit_pieces.hpp"
#include "slabs.hpp"
#include "team.hpp"

#include <topolife/detail/topology_data.hpp>

namespace topolife::detail {

/// Cells in a line, from the one that has this place in the whole lattice.
struct cell_line {
  std::size_t first;
  coordinate length;
  std::size_t axis = 0;
  coordinate direction = 1;
};

/// Fills a slab's halo from whichever ranks hold the originals. Each rank once asks the gluing where its halo comes
/// from, and tells those ranks; so no seam, however twisted, needs code of its own, and nor does a halo that is deeper
/// than the next share.
class halo_post {
 public:
  /// `slab` is null on a rank that has no share.
  halo_post(const team& ranks, const slabs& cut, const topology_data* slab);

  /// Both leave the plane to be sealed. The ranks must have just conferred before `refresh`.
  void refresh(const team& ranks, word* bits) const;
  void clear(word* bits) const;

 private:
  /// One direction of the post: a message for each rank, end to end.
  struct mail {
    piece_mover pieces;
    /// The first word of each rank's message, and then the end of the last.
    std::vector<std::size_t> starts{0};
    mutable budgeted_vector<word> words{"the halo"};

    /// Finds the pieces of the messages, whose lines are by their places in `numbered`.
    void lay_out(const topology_data& slab, const std::vector<std::vector<cell_line>>& messages,
                 const any_region& numbered);
    std::span<std::byte> message(std::size_t rank) const;
  };

  mail outgoing_;
  /// After the messages come words that stay zero, for the points that are no cell.
  mail incoming_;
};

}  // namespace topolife::detail
