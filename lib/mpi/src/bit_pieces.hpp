#pragma once

#include "bits/plane.hpp"

#include <cstdint>
#include <span>

namespace topolife::detail {

/// Up to 64 cells of a row, with their place in a plane and in a message.
struct bit_piece {
  std::size_t in_plane;
  std::size_t in_message;
  std::uint8_t count;
  /// In the plane they are one bit of consecutive words, as in a folded layout, and not consecutive bits.
  bool is_lane;
};

/// Ors the pieces into a message. It must have a word to spare at its end.
void pack_pieces(std::span<const bit_piece> pieces, const word* bits, word* message);

/// Replaces them in a plane.
void unpack_pieces(std::span<const bit_piece> pieces, const word* message, word* bits);

}  // namespace topolife::detail
