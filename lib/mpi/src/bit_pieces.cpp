#include "bit_pieces.hpp"

#include "bits/kernels.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace topolife::detail {

piece_mover::piece_mover(budgeted_vector<bit_piece> pieces) {
  std::ranges::sort(pieces, {}, [](const bit_piece& piece) {
    return std::tuple(piece.in_plane / word_bits, piece.count, piece.in_plane);
  });
  for (const bit_piece& piece : pieces) {
    if (!piece.is_lane) {
      others_.push_back(piece);
      continue;
    }
    const bundle own{piece.in_plane / word_bits, piece.count, word{1} << piece.in_plane % word_bits};
    // Two ranks may want the same cells, and then a lane comes twice.
    const bool joins_last = !bundles_.empty() && bundles_.back().first_word == own.first_word &&
                            bundles_.back().count == own.count && bundles_.back().lanes < own.lanes;
    if (joins_last) {
      bundles_.back().lanes |= own.lanes;
    } else {
      bundles_.push_back(own);
    }
    places_in_message_.push_back(piece.in_message);
  }
}

void piece_mover::pack(const word* bits, word* message) const {
  const std::size_t* place = places_in_message_.data();
  for (const auto [first_word, count, lanes] : bundles_) {
    alignas(vector_words * sizeof(word)) std::array<word, word_bits> square;
    std::fill(std::copy_n(bits + first_word, count, square.begin()), square.end(), 0);
    transpose(square);
    for (word left = lanes; left != 0; left &= left - 1)
      or_bits(message, *place++, square[static_cast<std::size_t>(std::countr_zero(left))]);
  }
  for (const bit_piece& piece : others_)
    or_bits(message, piece.in_message, bits_from(bits, piece.in_plane) & lowest_bits(piece.count));
}

void piece_mover::unpack(const word* message, word* bits) const {
  const std::size_t* place = places_in_message_.data();
  alignas(vector_words * sizeof(word)) std::array<word, word_bits> square{};  // Its other lanes are never read.
  for (const auto [first_word, count, lanes] : bundles_) {
    for (word left = lanes; left != 0; left &= left - 1)
      square[static_cast<std::size_t>(std::countr_zero(left))] = bits_from(message, *place++);
    transpose(square);
    merge_lanes({bits + first_word, count}, square.data(), 0, lanes, lanes);
  }
  for (const auto [first, in_message, count, is_lane] : others_) {
    const word changes = (bits_from(message, in_message) ^ bits_from(bits, first)) & lowest_bits(count);
    bits[first / word_bits] ^= changes << first % word_bits;
    bits[(first / word_bits) + 1] ^= changes >> 1 >> (word_bits - 1 - (first % word_bits));
  }
}

}  // namespace topolife::detail
