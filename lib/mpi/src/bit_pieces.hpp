#pragma once

#include "bits/plane.hpp"

#include <cstdint>

namespace topolife::detail {

/// Up to 64 cells of a row, with their place in a plane and in a message.
struct bit_piece {
  std::size_t in_plane;
  std::size_t in_message;
  std::uint8_t count;
  /// In the plane they are one bit of consecutive words, as in a folded layout, and not consecutive bits.
  bool is_lane;
};

/// Moves the same pieces between a plane and a message again and again. The message needs a word to spare at its end.
class piece_mover {
 public:
  piece_mover() = default;
  explicit piece_mover(budgeted_vector<bit_piece> pieces);

  /// Ors them into the message.
  void pack(const word* bits, word* message) const;

  /// Replaces them in the plane.
  void unpack(const word* message, word* bits) const;

 private:
  /// Pieces that are lanes of the same words, so that one transposition turns them all into consecutive bits.
  struct bundle {
    std::size_t first_word;
    std::size_t count;
    word lanes;
  };

  budgeted_vector<bundle> bundles_{"the halo"};
  budgeted_vector<std::size_t> places_in_message_{"the halo"};  // For each lane of each bundle.
  budgeted_vector<bit_piece> others_{"the halo"};
};

}  // namespace topolife::detail
